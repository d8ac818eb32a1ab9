#include "landscape.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "level/theme_sheet.hpp"

namespace art {
namespace {

constexpr int repeat = cliffhop::level::backdrop::width;

// The shorter way round from `from` to `x`.
int across_from(int from, int x) { return wrapped(x - from + repeat / 2, repeat) - repeat / 2; }

// Like Picture::paint, but what leaves one side comes in at the other.
template <class ColourAt>
void paint_round(Picture& picture, Rect area, ColourAt colour_at) {
  for (const int shift : {-repeat, 0, repeat}) {
    picture.paint({area.x + shift, area.y, area.width, area.height},
                  [&](int x, int y) { return colour_at(x - shift, y); });
  }
}

}  // namespace

double swell(int x, int bumps, int seed) {
  const double at = 1.0 * wrapped(x, repeat) * bumps / repeat;
  const int bump = static_cast<int>(at);
  const double part = (at - bump) * (at - bump) * (3 - 2 * (at - bump));
  return 2 * (chance(bump, seed) * (1 - part) + chance((bump + 1) % bumps, seed) * part) - 1;
}

bool dithered(int x, int y, double part) {
  constexpr std::array<double, 4> thresholds{0.125, 0.625, 0.875, 0.375};
  const int index = wrapped(x, 2) + 2 * wrapped(y, 2);
  return part > thresholds.at(static_cast<std::size_t>(index));
}

void sky(Picture& picture, std::initializer_list<Colour> colours) {
  constexpr int steps = 4;
  const int bands = (static_cast<int>(colours.size()) - 1) * steps;
  picture.paint([&](int x, int y) {
    const double at = 1.0 * y * bands / picture.height();
    const int band = static_cast<int>(at) + (dithered(x, y, std::fmod(at, 1) * 3 - 2) ? 1 : 0);
    const auto* const from = std::data(colours) + band / steps;
    return band == bands ? *from : mix(from[0], from[1], 1.0 * (band % steps) / steps);
  });
}

void stars(Picture& picture, int count, int lowest) {
  for (int star = 0; star < count; ++star) {
    const int x = static_cast<int>(chance(star, 1) * repeat);
    const int y = static_cast<int>(chance(star, 2) * lowest);
    if (star % 17 == 0) {
      picture.fill({x - 1, y, 3, 1}, 0x7d86c4ff);
      picture.fill({x, y - 1, 1, 3}, 0x7d86c4ff);
    }
    picture.set(x, y, star % 17 == 0 ? white : star % 3 == 0 ? 0xc3cbf0ff : 0x6f76b0ff);
  }
}

void cloud(Picture& picture, int x, int base, int width, Colour light, Colour shade) {
  Picture puffs(width + 16, width / 2);
  for (const auto& [colour, lift] : {std::pair{shade, 0.0}, std::pair{light, 2.5}}) {
    for (int puff = 0; puff < 6; ++puff) {
      const double middling = 1 - std::abs(puff - 2.3) / 3.2;
      const double radius = width * (0.06 + 0.13 * middling + 0.04 * chance(x, puff));
      puffs.oval({8 + width * (puff + 0.5) / 6 - lift / 2, puffs.height() - radius * 0.45 - lift},
                 {radius * 1.1 - lift / 2, radius - lift / 2}, colour);
    }
  }
  puffs.paint([&](int across, int y) {
    return puffs.at(across, y) != clear && y >= puffs.height() - 2 ? shade : clear;
  });
  picture.put(puffs, x, base - puffs.height());
}

void sun(Picture& picture, Vec centre, double radius, Colour colour, Colour glow) {
  picture.paint([&](int x, int y) {
    const double out = std::sqrt((Vec{x + 0.5, y + 0.5} - centre).length_squared()) - radius;
    return out < 0    ? colour
           : out < 4  ? mix(picture.at(x, y), glow, 0.4)
           : out < 11 ? mix(picture.at(x, y), glow, 0.2)
           : out < 22 ? mix(picture.at(x, y), glow, 0.08)
                      : clear;
  });
}

void land(Picture& picture, const std::function<double(int)>& top, Colour colour, Colour edge,
          Colour haze) {
  std::vector<double> tops(repeat + 2);
  std::ranges::generate(tops, [&, x = -1]() mutable { return top(wrapped(x++, repeat)); });
  const double lowest = std::ranges::max(tops);
  picture.paint([&](int x, int y) {
    const auto column = static_cast<std::size_t>(x);
    if (y < tops[column + 1]) {
      return clear;
    }
    const double fade = std::clamp((y - lowest + 6) / 12, 0.0, 3.0);
    const double step = std::floor(fade) + (dithered(x, y, std::fmod(fade, 1) * 2 - 1) ? 1 : 0);
    return y < tops[column + 1] + 1 || y < tops[column] ? edge : mix(colour, haze, step / 3);
  });
}

void mountains(Picture& picture, std::initializer_list<Vec> summits, const Slopes& slopes) {
  for (const Vec summit : summits) {
    const int seed = static_cast<int>(summit.x);
    const int top = static_cast<int>(summit.y) - 6;
    picture.paint({0, top, repeat, picture.height() - top}, [&](int x, int y) {
      const int across = across_from(seed, x);
      const double down = y - summit.y;
      if (down < std::abs(across) * 0.8 + 3.5 * swell(x, 40, seed) + swell(x, 130, seed)) {
        return clear;
      }
      const double spine = swell(y, 48, seed) * std::min(down / 4, 7.0) + down * 0.15;
      const double fan = (across + 2 * swell(y, 90, seed)) / std::max(down, 1.0);
      const bool is_gully = swell(static_cast<int>(fan * 60), 40, seed) > 1.05 - down / 70;
      const bool is_shaded = (across > spine) != is_gully;
      return y < slopes.cap_line + 7 * swell(x, 90, 5)
                 ? (is_shaded ? slopes.shaded_cap : slopes.lit_cap)
                 : (is_shaded ? slopes.shaded : slopes.lit);
    });
  }
}

void firs(Picture& picture, const std::function<double(int)>& ground, int count, int height,
          Colour colour) {
  for (int fir = 0; fir < count; ++fir) {
    const int middle = static_cast<int>(chance(fir, height) * repeat);
    const int tall = static_cast<int>(height * (0.6 + 0.4 * chance(fir, height, 1)));
    const int top = static_cast<int>(ground(middle)) - tall + 3;
    paint_round(picture, {middle - tall, top, 2 * tall, tall + 3}, [&](int x, int y) {
      const int down = y - top;
      return std::abs(x - middle) <= down * 0.2 + down % 4 * (down > 3 ? 0.55 : 0.2) ? colour
                                                                                     : clear;
    });
  }
}

void spire(Picture& picture, int x, int base, int tip, double width, Colour colour, Colour edge) {
  const int reach = static_cast<int>(width) + 2;
  paint_round(picture, {x - reach, std::min(base, tip), 2 * reach, std::abs(tip - base) + 1},
              [&](int across, int y) {
                const double part = 1.0 * (y - tip) / (base - tip);
                const double half =
                    width * part * (0.45 + 0.55 * part) + 0.6 * swell(y, 70, x) + 0.7;
                return std::abs(across - x) > half               ? clear
                       : across - x < -half * 0.45 && part < 0.8 ? edge
                                                                 : colour;
              });
}

}  // namespace art
