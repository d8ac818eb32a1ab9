// The view shows a layer's lowest 180 rows, and a level's ground often hides the last 50 of those.
#include <algorithm>
#include <cmath>

#include "art.hpp"
#include "landscape.hpp"
#include "level/theme_sheet.hpp"

namespace art {
namespace {

namespace layout = cliffhop::level::backdrop;

struct Layers {
  Picture sky{layout::width, layout::height};
  Picture clouds = sky;
  Picture distance = sky;
  Picture middle = sky;
  Picture foreground = sky;
};

auto hills(double level, double height, int seed) {
  return [=](int x) { return level + height * (swell(x, 5, seed) + 0.3 * swell(x, 15, seed)); };
}

auto mesas(double level, double height, int seed) {
  return [=](int x) {
    const double rise = swell(x, 11, seed);
    return level - height * 0.3 * std::clamp(rise * 2 + 0.8, 0.0, 1.0) -
           height * 0.7 * std::clamp(rise * 14 - 2, 0.0, 1.0) + 1.2 * swell(x, 60, seed);
  };
}

void clouds(Picture& picture, Colour light, Colour shade) {
  for (const Rect one : {Rect{14, 72, 62}, Rect{120, 98, 34}, Rect{186, 60, 44}, Rect{276, 88, 72},
                         Rect{404, 66, 40}}) {
    cloud(picture, one.x, one.y, one.width, light, shade);
  }
}

void streaks(Picture& picture, Colour light, Colour shade) {
  for (const Vec centre : {Vec{60, 66}, Vec{150, 104}, Vec{250, 56}, Vec{330, 92}, Vec{420, 72}}) {
    const double length = 24 + 20 * chance(static_cast<int>(centre.x));
    picture.oval(centre + Vec{12, 3}, {length, 2}, shade);
    picture.oval(centre, {length * 0.9, 2.6}, light);
    picture.oval(centre + Vec{-8, -3}, {length * 0.4, 2.4}, light);
  }
}

void meadow(Layers& layers) {
  sky(layers.sky, {0x3d84e0ff, 0x5fb0f0ff, 0xa5dcf5ff, 0xe3f5e8ff});
  sun(layers.sky, {256, 66}, 10, 0xfffbe0ff, 0xfff6c8ff);
  clouds(layers.clouds, white, 0xcfe6faff);
  mountains(layers.distance, {{20, 108}, {175, 104}, {400, 100}, {92, 82}, {305, 88}},
            {0x9dbfe8ff, 0x83a5dbff, 0xf5faffff, 0xc9dcf5ff, 106});
  firs(layers.middle, hills(150, 11, 4), 70, 13, 0x6db3b0ff);
  land(layers.middle, hills(150, 11, 4), 0x7fc4b0ff, 0x9ddbb8ff, 0x9dd4c4ff);
  firs(layers.foreground, hills(176, 9, 9), 46, 28, 0x4b9c8aff);
  land(layers.foreground, hills(176, 9, 9), 0x57ab85ff, 0x75c48cff, 0x47947fff);
}

void dusk(Layers& layers) {
  sky(layers.sky, {0x2e2361ff, 0x6b3a8aff, 0xd15f87ff, 0xffb06bff, 0xffe09eff});
  sun(layers.sky, {72, 116}, 21, 0xffe6b0ff, 0xffd98aff);
  stars(layers.sky, 40, 66);
  streaks(layers.clouds, 0xf294a1ff, 0xb5588fff);
  land(layers.distance, mesas(156, 36, 2), 0xbd6285ff, 0xe88f87ff, 0xe08a80ff);
  land(layers.middle, mesas(176, 50, 7), 0x94517dff, 0xc46f80ff, 0xb8667dff);
  land(layers.foreground, mesas(200, 36, 12), 0x5e3a6bff, 0x874c75ff, 0x4f3261ff);
}

void cave_layer(Picture& picture, int seed, int gap, Colour colour, Colour edge) {
  const int roof = 116 - gap;
  const int floor = 116 + gap;
  for (int index = 0; index < 26; ++index) {
    const int x = static_cast<int>((index + chance(index, seed)) * layout::width / 26);
    const double size = chance(index, seed, 1) * chance(index, seed, 2);
    const int length = 16 + static_cast<int>(size * 85);
    spire(picture, x, index % 2 == 0 ? roof - 10 : floor + 10,
          index % 2 == 0 ? roof - 10 + length : floor + 10 - length, 7 + size * 14, colour, edge);
  }
  picture.paint([&](int x, int y) {
    return y < roof + 6 * swell(x, 16, seed) || y > floor + 6 * swell(x, 13, seed + 1) ? colour
                                                                                       : clear;
  });
}

void cave(Layers& layers) {
  sky(layers.sky, {0x171c42ff, 0x21426bff, 0x2f7085ff, 0x21426bff, 0x171c42ff});
  for (int mote = 0; mote < 46; ++mote) {
    layers.clouds.set(static_cast<int>(chance(mote, 1) * layout::width),
                      70 + static_cast<int>(chance(mote, 2) * 100), 0x6fd1c7ff);
  }
  cave_layer(layers.distance, 1, 42, 0x224c70ff, 0x295e7dff);
  cave_layer(layers.middle, 5, 58, 0x1c355cff, 0x22466bff);
  cave_layer(layers.foreground, 9, 76, 0x161f45ff, 0x1c2e54ff);
  for (int gem = 0; gem < 40; ++gem) {
    const int x = static_cast<int>(chance(gem, 3) * layout::width);
    const int y = static_cast<int>(chance(gem, 4) * layout::height);
    if (layers.middle.at(x - 2, y) != clear && layers.middle.at(x + 2, y) != clear) {
      layers.middle.oval({x + 0.5, y + 0.5}, {1.3, 2.2}, gem % 2 == 0 ? 0x2f8aa8ff : 0x6b4aa3ff);
    }
  }
}

void temple(Picture& picture, int x, int top, Colour colour, Colour edge) {
  for (int step = 0; step < 9; ++step) {
    const Rect tier{x - 6 - step * 6, top + step * 7, 12 + step * 12, 80};
    picture.fill(tier, colour);
    picture.fill({tier.x, tier.y, step == 0 ? tier.width : 7, 1}, edge);
  }
  picture.fill({x - 1, top + 3, 3, 4}, 0xf2b866ff);
}

void aqueduct(Picture& picture, Colour colour, Colour edge) {
  picture.paint([&](int x, int y) {
    const double decay = std::clamp(swell(x, 7, 21) * 130 - 6, 0.0, 70.0);
    const int top = 122 + static_cast<int>(decay + 3 * chance(x / 5)) / 4 * 4;
    const Vec in{x % 30 - 14.5, std::min(y - 143.0, 0.0)};
    const bool is_joint = y % 4 == 1 && chance(x / 6, y) < 0.22;
    return y < top || in.length_squared() < 110                              ? clear
           : y == top || is_joint || (in.x > 0 && in.length_squared() < 136) ? edge
                                                                             : colour;
  });
}

void ruins(Layers& layers) {
  sky(layers.sky, {0x12143aff, 0x222e66ff, 0x3d5c8fff, 0x6b9cadff});
  stars(layers.sky, 130, 140);
  sun(layers.sky, {236, 76}, 16, 0xf0f2dcff, 0xb8d1e8ff);
  for (const Rect crater :
       {Rect{230, 71, 4}, Rect{242, 82, 3}, Rect{241, 68, 2}, Rect{231, 83, 2}}) {
    layers.sky.oval({1.0 * crater.x, 1.0 * crater.y}, Vec{1, 1} * crater.width, 0xd1d9ccff);
  }
  streaks(layers.clouds, 0x4c6199ff, 0x354780ff);
  temple(layers.distance, 96, 92, 0x2a3a6bff, 0x5a7aa8ff);
  temple(layers.distance, 330, 108, 0x2a3a6bff, 0x5a7aa8ff);
  land(layers.distance, hills(152, 7, 3), 0x2f4373ff, 0x2f4373ff, 0x4a7094ff);
  aqueduct(layers.middle, 0x212d59ff, 0x364d7dff);
  land(layers.middle, hills(180, 5, 6), 0x212d59ff, 0x212d59ff, 0x2c476eff);
  firs(layers.foreground, hills(192, 7, 8), 34, 36, 0x1a294cff);
  land(layers.foreground, hills(192, 7, 8), 0x1a294cff, 0x1a294cff, 0x172142ff);
}

void skyline(Picture& picture, int top, int width, Colour colour, Colour edge, Colour window) {
  for (int left = 0; left < layout::width; left += width) {
    const int roof = top + static_cast<int>(chance(left, top) * 44);
    const int wide = width - 2 - static_cast<int>(chance(left, top, 1) * width / 3);
    picture.paint({left, roof, wide, layout::height}, [&](int x, int y) {
      const bool is_window = (x - left) % 4 > 1 && x < left + wide - 2 && (y - roof) % 6 == 4;
      return is_window && chance((x - left) / 4 + left, y) < 0.22 ? window
             : x == left || y == roof                             ? edge
                                                                  : colour;
    });
    if (const int kind = static_cast<int>(chance(left, top, 2) * 4); kind == 0) {
      picture.fill({left + wide / 2, roof - 14, 1, 14}, colour);
      picture.set(left + wide / 2, roof - 15, 0xf2555fff);
    } else if (kind < 3) {
      picture.fill({left + 3 * kind, roof - 14 / kind + 2, 4 * kind, 14 / kind - 2}, colour);
    }
  }
  picture.fill({0, top + 50, layout::width, layout::height}, colour);
}

void base(Layers& layers) {
  sky(layers.sky, {0x14142eff, 0x2b2452ff, 0x66386bff, 0xc2606bff, 0xe89470ff});
  stars(layers.sky, 60, 90);
  streaks(layers.clouds, 0x574073ff, 0x3d2e5eff);
  for (const Vec light : {Vec{70, 0.45}, Vec{250, -0.35}, Vec{380, 0.2}}) {
    layers.distance.paint([&](int x, int y) {
      const double up = 170 - y;
      return std::abs(x - light.x - up * light.y) < up * 0.09 ? 0xffe8c41cU : clear;
    });
  }
  skyline(layers.distance, 104, 20, 0x57386bff, 0x6b4273ff, 0xb8707aff);
  skyline(layers.middle, 124, 32, 0x362b54ff, 0x493666ff, 0xd9a066ff);
  layers.foreground.paint([](int x, int y) {
    const int from_mast = std::abs(x % 160 - 40);
    const bool is_mast =
        y > 118 && (from_mast == 5 || (from_mast < 5 && from_mast == std::abs(y % 10 - 5)));
    const double span = (wrapped(x - 40, 160) - 80) / 80.0;
    const bool is_wire = y == static_cast<int>(138 - 17 * span * span);
    const bool is_arm = from_mast < 11 && (y == 119 || y == 120);
    const bool is_wall = y > (x % 40 < 6 ? 180 : 186);
    return is_mast || is_wire || is_arm || is_wall ? 0x211e3dffU : clear;
  });
}

void planet(Picture& picture, Vec centre, double radius) {
  picture.paint([&](int x, int y) {
    const Vec at = (Vec{x + 0.5, y + 0.5} - centre) * (1 / radius);
    const Vec tilted{at.x * 0.96 - at.y * 0.28, at.y * 0.96 + at.x * 0.28};
    const double ring = Vec{tilted.x, tilted.y * 4.6}.length_squared();
    const bool is_globe = at.length_squared() < 1;
    if (ring > 1.9 && ring < 3.5 && (!is_globe || tilted.y > 0)) {
      return ring < 2.5 ? 0x574370ffU : 0x755c85ffU;
    }
    const Colour band = swell(static_cast<int>(tilted.y * 50), 40, 2) > 0 ? 0x8a506eff : 0x6b3c66ff;
    const double dark = std::sqrt((at - Vec{-0.45, -0.4}).length_squared());
    return is_globe ? mix(band, 0x241a4aff,
                          dithered(x, y, dark * 5 - 5.6) ? 0.75
                          : dithered(x, y, dark * 5 - 4) ? 0.4
                                                         : 0)
                    : clear;
  });
}

void space(Layers& layers) {
  sky(layers.sky, {0x0a0a1fff, 0x12102eff, 0x211847ff});
  layers.sky.paint([&](int x, int y) {
    const double off =
        std::abs(y - 150 + x * 0.34 + 12 * swell(x, 12, 1) + 5 * swell(x + y, 40, 2));
    const double glow = 3 - off / 13;
    const double step =
        std::floor(glow) + (dithered(x, y, (glow - std::floor(glow)) * 2 - 1) ? 1 : 0);
    return step > 0 ? mix(0x14112fff, 0x472673ff, step / 4) : clear;
  });
  stars(layers.sky, 230, layout::height);
  planet(layers.sky, {262, 78}, 25);
  mountains(layers.middle, {{40, 146}, {150, 152}, {215, 160}, {330, 142}, {420, 156}},
            {0x3b3466ff, 0x2a2452ff});
  land(layers.foreground, hills(188, 7, 2), 0x332c5cff, 0x4f4680ff, 0x241f47ff);
}

}  // namespace

Picture backdrop(Theme theme) {
  constexpr std::array painters{meadow, dusk, cave, ruins, base, space};
  static_assert(painters.size() == cliffhop::level::theme_names.size());
  Layers layers;
  painters.at(static_cast<std::size_t>(theme))(layers);
  Picture picture(layout::width, layout::layers * layout::height);
  int top = 0;
  for (const Picture* layer :
       {&layers.sky, &layers.clouds, &layers.distance, &layers.middle, &layers.foreground}) {
    picture.put(*layer, 0, top);
    top += layout::height;
  }
  return picture;
}

}  // namespace art
