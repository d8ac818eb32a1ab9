// Props have no ink outline, so that they are not taken for things to stand on or avoid.
#include "props.hpp"

#include <algorithm>
#include <cmath>

namespace art {
namespace {

using Ramp = std::array<Colour, 4>;  // From dark to light.

struct Ball {
  Vec centre;
  double radius;
};

// Balls lit from the top left. `roughness` frays them into leaves.
void heap(Picture& picture, std::initializer_list<Ball> balls, const Ramp& ramp, double roughness) {
  for (const Ball& ball : balls) {
    picture.paint([&](int x, int y) {
      const double fray = (chance((x + y / 2) / 2, y / 2) - 0.5) * roughness;
      const Vec at = (Vec{x + 0.5, y + 0.5} - ball.centre) * (1 / ball.radius);
      if (std::sqrt(at.length_squared()) + fray * 0.5 > 1) {
        return clear;
      }
      const double shade = std::sqrt((at - Vec{-0.3, -0.45}).length_squared()) + fray;
      return shade < 0.42 ? ramp[3] : shade < 0.9 ? ramp[2] : shade < 1.28 ? ramp[1] : ramp[0];
    });
  }
}

void cylinder(Picture& picture, Rect area, const Ramp& ramp) {
  picture.paint(area, [&](int x, int y) {
    const double across = (x - area.x + 0.5) / area.width;
    const bool is_corner = y == area.y && (x == area.x || x == area.x + area.width - 1);
    return is_corner       ? clear
           : across < 0.18 ? ramp[2]
           : across < 0.38 ? ramp[3]
           : across < 0.62 ? ramp[2]
           : across < 0.85 ? ramp[1]
                           : ramp[0];
  });
}

void block(Picture& picture, Rect area, const Ramp& ramp) {
  picture.fill(area, ramp[0]);
  picture.fill({area.x, area.y, area.width - 1, area.height - 1}, ramp[2]);
  picture.fill({area.x + 1, area.y + 1, area.width - 2, area.height - 2}, ramp[1]);
}

void crystal(Picture& picture, double foot, double lean, int height, double half,
             const Ramp& ramp) {
  picture.paint([&](int x, int y) {
    const int up = 48 - y;
    const double across = x + 0.5 - foot - lean * up;
    const double width = std::min(half, (height - up) * 0.7);
    return std::abs(across) > width ? clear
           : across < -width / 3    ? (up > height / 3 ? ramp[3] : ramp[2])
           : across < width / 3     ? (up > height / 4 ? ramp[2] : ramp[1])
                                    : (up > height / 2 ? ramp[1] : ramp[0]);
  });
}

void mushroom(Picture& picture, int x, int top, double radius, const Ramp& cap) {
  const int stem = static_cast<int>(radius / 4) + 1;
  cylinder(picture, {x - stem, top + 3, 2 * stem, 48},
           {0x4a4470ff, 0x6c679aff, 0x9490bfff, 0xb9b7dbff});
  Picture dome(picture.width(), top + static_cast<int>(radius * 0.85));
  heap(dome, {{{1.0 * x, top + radius}, radius}}, cap, 0);
  dome.paint([&](int across, int y) {
    const bool is_spot = across % 4 < 2 && y % 3 == 0 && chance(across / 4, y) < 0.4;
    return dome.at(across, y) == clear ? clear
           : y == dome.height() - 1    ? cap[0]
           : is_spot                   ? mix(cap[3], white, 0.6)
                                       : clear;
  });
  picture.put(dome, 0, 0);
}

void meadow_props(Picture& picture) {
  const Ramp leaves{0x276b4fff, 0x35905aff, 0x54b45bff, 0x8fd868ff};
  const Ramp bark{0x4d2f33ff, 0x6b4238ff, 0x8a5a40ff, 0xa3734cff};
  cylinder(picture, {21, 24, 6, 24}, bark);
  cylinder(picture, {19, 46, 10, 2}, bark);
  heap(picture, {{{24, 11}, 10}, {{13, 19}, 9}, {{35, 18}, 9}, {{23, 23}, 9}}, leaves, 0.35);
  heap(picture, {{{72, 43}, 9}, {{62, 47}, 7}, {{82, 47}, 7}}, leaves, 0.35);
  for (const Vec berry : {Vec{69, 40}, Vec{76, 43}, Vec{62, 45}, Vec{83, 44}}) {
    picture.oval(berry, {1, 1}, 0xff8fb8ff);
  }
  cylinder(picture, {118, 38, 4, 10}, bark);
  for (int tier = 3; tier >= 0; --tier) {
    picture.paint({96, 1 + tier * 8, 48, 16}, [&](int x, int y) {
      const double down = y - tier * 8 + (x % 3 == 0 ? 1 : 0);
      const double across = (x - 119.5) / (down * (0.45 + tier * 0.1) + tier);
      return std::abs(across) > 1 || down > 15 ? clear
             : down > 13 || across > 0.55      ? 0x1f5a4cff
             : across > -0.3                   ? leaves[0]
                                               : leaves[1];
    });
  }
}

void dusk_props(Picture& picture, const Ramp& rock) {
  const Ramp green{0x2f4750ff, 0x3c6558ff, 0x55875cff, 0x86ad66ff};
  for (const Rect limb : {Rect{13, 30, 9, 4}, Rect{12, 19, 5, 14}, Rect{26, 25, 9, 4},
                          Rect{31, 14, 5, 14}, Rect{20, 8, 8, 40}, Rect{114, 40, 5, 3},
                          Rect{112, 34, 4, 8}, Rect{118, 28, 6, 20}, Rect{128, 41, 7, 7}}) {
    cylinder(picture, limb, green);
  }
  picture.oval({24, 7.5}, {2, 1.5}, 0xff8fb8ff);
  picture.oval({131.5, 40.5}, {2, 1.5}, 0xffd552ff);
  heap(picture, {{{72, 45}, 9}, {{82, 47}, 5}, {{63, 48}, 4}}, rock, 0.1);
}

void cave_props(Picture& picture, const Ramp& rock) {
  const Ramp aqua{0x21457dff, 0x256aa1ff, 0x3596bdff, 0x62c4d6ff};
  const Ramp rose{0x472c75ff, 0x6b3a94ff, 0x9a52b0ff, 0xc97dccff};
  crystal(picture, 20, -0.45, 19, 3.5, aqua);
  crystal(picture, 29, 0.4, 23, 3.5, aqua);
  crystal(picture, 24, 0, 33, 4.5, aqua);
  heap(picture, {{{18, 49}, 5}, {{30, 50}, 6}}, rock, 0);
  mushroom(picture, 70, 17, 13, rose);
  mushroom(picture, 83, 35, 7, aqua);
  crystal(picture, 123, 0.3, 15, 3, rose);
  crystal(picture, 117, -0.15, 22, 4, rose);
  heap(picture, {{{124, 50}, 5}, {{113, 50}, 5}}, rock, 0);
}

void ruins_props(Picture& picture, const Ramp& stone) {
  const Ramp ivy{0x1c4547ff, 0x266354ff, 0x37875eff, 0x5cad6bff};
  for (const Rect column :
       {Rect{7, 11, 8, 37}, Rect{33, 11, 8, 37}, Rect{64, 24, 9, 24}, Rect{64, 21, 5, 6}}) {
    cylinder(picture, column, stone);
  }
  for (const Rect slab :
       {Rect{5, 44, 12, 4}, Rect{31, 44, 12, 4}, Rect{5, 10, 12, 3}, Rect{31, 10, 12, 3},
        Rect{3, 4, 21, 6}, Rect{24, 4, 21, 6}, Rect{62, 44, 13, 4}, Rect{78, 42, 9, 6}}) {
    block(picture, slab, stone);
  }
  heap(picture, {{{9, 5}, 4}, {{15, 4}, 3}, {{6, 11}, 2.5}, {{41, 47}, 5}, {{61, 48}, 4}}, ivy,
       0.5);
  heap(picture, {{{120, 43}, 9}, {{110, 47}, 7}, {{130, 47}, 6}}, ivy, 0.4);
}

void mast(Picture& picture, int x, int top, const Ramp& steel) {
  picture.paint({x - 3, top, 7, 48}, [&](int across, int y) {
    const int from_middle = std::abs(across - x);
    return from_middle == 3                     ? steel[across < x ? 3 : 1]
           : from_middle == std::abs(y % 6 - 3) ? steel[2]
                                                : clear;
  });
  picture.fill({x, top - 6, 1, 7}, steel[3]);
  picture.oval({x + 0.5, top - 6.5}, {1.5, 1.5}, 0xff5a5aff);
}

void base_props(Picture& picture, const Ramp& steel) {
  mast(picture, 24, 10, steel);
  block(picture, {17, 44, 15, 4}, steel);
  const Ramp rust{0x3d2a3dff, 0x5c3947ff, 0x7d4a4dff, 0x9c6357ff};
  for (const int left : {61, 72}) {
    cylinder(picture, {left, 35, 10, 13}, rust);
    picture.fill({left, 38, 10, 1}, rust[0]);
    picture.fill({left, 44, 10, 1}, rust[0]);
  }
  picture.paint({100, 31, 41, 17}, [&](int x, int y) {
    return x % 20 == 0 || y == 33                             ? steel[3]
           : y > 33 && ((x + y) % 4 == 0 || (x - y) % 4 == 0) ? steel[1]
                                                              : clear;
  });
}

void space_props(Picture& picture, const Ramp& rock) {
  const Ramp hull{0x4b4f7aff, 0x7a82abff, 0xaab3d4ff, 0xdde3f5ff};
  const Ramp red{0x6b2347ff, 0x9e2f4dff, 0xd4455aff, 0xf57a73ff};
  crystal(picture, 19, -0.35, 15, 2.5, red);
  crystal(picture, 29, 0.35, 15, 2.5, red);
  picture.paint({0, 6, 48, 39}, [&](int x, int y) {
    const double across = (x - 23.5) / (6.5 * std::sin((y - 5) / 15.5));
    const Ramp& ramp = y < 15 || y == 37 || y == 38 ? red : hull;
    return std::abs(across) > 1 ? clear : ramp[across < -0.2 ? 3 : across < 0.5 ? 2 : 1];
  });
  picture.oval({24, 23}, {3.5, 3.5}, hull[0]);
  picture.oval({24, 23}, {2.2, 2.2}, 0x6fe3f0ff);
  heap(picture, {{{72, 46}, 8}, {{82, 48}, 4}}, rock, 0.1);
  picture.oval({71, 43}, {2, 1.5}, rock[0]);
  mast(picture, 120, 26, hull);
}

}  // namespace

Picture props(cliffhop::level::Theme theme, const Swatches& colours) {
  using cliffhop::level::Theme;
  const Ramp rock{colours[2], colours[3], colours[4], colours[5]};
  Picture picture(3 * 48, 48);
  switch (theme) {
    case Theme::meadow:
      meadow_props(picture);
      break;
    case Theme::dusk:
      dusk_props(picture, rock);
      break;
    case Theme::cave:
      cave_props(picture, rock);
      break;
    case Theme::ruins:
      ruins_props(picture, {0x2c3354ff, 0x3d4869ff, 0x515f80ff, 0x687996ff});
      break;
    case Theme::base:
      base_props(picture, rock);
      break;
    case Theme::space:
      space_props(picture, rock);
      break;
  }
  return picture;
}

}  // namespace art
