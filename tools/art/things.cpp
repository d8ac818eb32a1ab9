// The sheet of things. What waves, swirls or bursts is computed; the rest is in things.txt.
#include "level/things.hpp"

#include <cmath>
#include <numbers>

#include "art.hpp"

namespace art {
namespace {

using cliffhop::level::Thing;
using Frames = std::vector<Picture>;
constexpr double turn = 2 * std::numbers::pi;

// `colour_at` is given a place on the cloth, and whether a fold shades it.
template <class ColourAt>
Picture flag(int height, int cloth_top, int frame, ColourAt colour_at) {
  Picture picture(32, height);
  picture.paint({16, 0, 13, height}, [&](int x, int y) {
    const double phase = (x - 16) / 10.0 * turn - frame * turn / 4 + 0.1;
    const int down =
        y - cloth_top -
        static_cast<int>(std::floor(std::sin(phase) * std::min((x - 16) / 5.0, 1.0) + 0.5));
    return down < 0 || down > 8 ? clear : colour_at(x - 16, down, std::cos(phase) > 0.4);
  });
  picture.fill({14, 3, 1, height}, 0xc7d0e6ff);
  picture.fill({15, 3, 1, height}, 0x8b93b5ff);
  picture.fill({13, 1, 4, 3}, 0xe0982fff);
  picture.fill({13, 1, 3, 2}, 0xffd552ff);
  picture.fill({12, height - 2, 6, 2}, 0x565a7cff);
  return picture.outlined();
}

// Four frames of the flag flying, then one of it lowered.
Frames checkpoint() {
  Frames frames;
  for (int frame = 0; frame < 5; ++frame) {
    frames.push_back(flag(23, frame < 4 ? 4 : 11, frame, [&](int x, int y, bool is_shaded) {
      const Colour cloth = frame < 4 ? 0x63c74dff : 0x8b93b5ff;
      return std::abs(y - 4) * 2.4 > 10 - x ? clear : is_shaded ? mix(cloth, ink, 0.25) : cloth;
    }));
  }
  return frames;
}

Frames goal() {
  Frames frames;
  for (int frame = 0; frame < 5; ++frame) {
    frames.push_back(flag(31, frame < 4 ? 5 : 18, frame, [&](int x, int y, bool is_shaded) {
      const Colour cloth = (x / 3 + y / 3) % 2 != 0 ? 0x3a2f55ff : frame < 4 ? white : 0x8b93b5ff;
      return x == 12 ? clear : is_shaded ? mix(cloth, ink, 0.2) : cloth;
    }));
  }
  return frames;
}

Frames water(bool has_surface) {
  Frames frames(6, Picture(16, 16));
  for (int frame = 0; Picture& picture : frames) {
    picture.paint([&](int x, int y) {
      const double wave = std::sin((x / 16.0 - frame / 6.0) * turn + 0.1);
      const double depth = has_surface ? y - 2 - 1.2 * wave : 16;
      const bool glints = y % 8 == 6 && wrapped(x + y - std::abs(frame - 3), 16) < 3;
      return depth < 0             ? clear
             : depth < 1           ? 0xeafcffff
             : depth < 3 || glints ? 0x6fd3f5d0
                                   : 0x2f86e0c0U;
    });
    ++frame;
  }
  return frames;
}

Frames teleport(const Picture& pad) {
  Frames frames(6, Picture(18, 26));
  for (int frame = 0; Picture& picture : frames) {
    picture.paint([&](int x, int y) {
      const Vec at{(x - 8.5) / 7, (y - 11) / 10.5};
      const double out = std::sqrt(at.length_squared());
      const double swirl = std::sin(2 * std::atan2(at.y, at.x) + out * 7 + frame * turn / 6);
      return out > 1        ? clear
             : out > 0.84   ? (swirl > 0 ? 0xd9fbffff : 0x7fe9f5ff)
             : out < 0.18   ? white
             : swirl > 0.5  ? 0xe59cf5ff
             : swirl > -0.3 ? 0xab62e0ff
                            : 0x66369cffU;
    });
    picture = picture.outlined();
    picture.put(pad, 0, picture.height() - pad.height());
    ++frame;
  }
  return frames;
}

// A ball that swells, cools through `colours`, and is eaten away from inside.
Frames burst(int side, const std::array<Colour, 4>& colours) {
  Frames frames(6, Picture(side, side));
  for (int frame = 0; Picture& picture : frames) {
    picture.paint([&](int x, int y) {
      const Vec at = Vec{x + 0.5, y + 0.5} * (2.0 / side) - Vec{1, 1};
      const double lobes = 1 + 0.11 * std::sin(6 * std::atan2(at.y, at.x) + 1);
      const double out =
          std::sqrt(at.length_squared()) * lobes / (0.89 - 0.42 / (1 + frame * frame));
      const double hollow = std::sqrt((at - Vec{0.04, 0.08}).length_squared()) / lobes;
      const auto heat = static_cast<std::size_t>(std::min(out * out * 1.9 + frame * 0.55, 3.0));
      return out > 1 || hollow < (frame - 1.6) * 0.25 ? clear : colours.at(heat);
    });
    ++frame;
  }
  return frames;
}

Frames frames_of(const Drawings& drawings, Thing thing) {
  // Every frame of a drawing, in each of the sets of colours.
  const auto drawn = [&](std::string_view name, std::initializer_list<Swatches> sets = {{}}) {
    Frames frames;
    for (const Swatches& swatches : sets) {
      for (int frame = 0; frame < drawings.frames(name); ++frame) {
        frames.push_back(drawings.get(name, frame, swatches));
      }
    }
    return frames;
  };
  constexpr Swatches green{0, 0x2f8a52ff, 0x63c74dff, 0xb0e868ff};
  constexpr Swatches blue{0, 0x2c4fa8ff, 0x4694f0ff, 0x7fe9f5ff};
  constexpr Swatches pink{0, 0x9c2f7aff, 0xe85fa8ff, 0xffb3d1ff};
  // clang-format off
  switch (thing) {
    case Thing::checkpoint: return checkpoint();
    case Thing::goal: return goal();
    case Thing::sign: return drawn("sign");
    case Thing::attention: return drawn("attention");
    case Thing::spikes: return drawn("spikes");
    case Thing::falling_spike: return drawn("falling_spike");
    case Thing::water: return water(false);
    case Thing::water_surface: return water(true);
    case Thing::trampoline: return drawn("trampoline");
    case Thing::button: return drawn("button");
    case Thing::teleport: return teleport(drawings.get("pad"));
    case Thing::teleport_exit: return drawn("pad");
    case Thing::platform: return drawn("platform");
    case Thing::muncher: return drawn("muncher");
    case Thing::bat: return drawn("bat");
    case Thing::green_soldier: return drawn("soldier", {green});
    case Thing::blue_soldier: return drawn("soldier", {blue});
    case Thing::alien: return drawn("alien", {green, pink, blue});
    case Thing::gun: return drawn("gun");
    case Thing::bullet: return drawn("bullet");
    case Thing::explosion: return burst(32, {white, 0xffd552ff, 0xff8a3dff, 0xd4453fff});
    case Thing::puff: return burst(8, {white, white, 0xe3e8f5ff, 0xc7d0e6ff});
    case Thing::sparkle: return drawn("sparkle");
    case Thing::heart: return drawn("heart");
    case Thing::lock: return drawn("lock");
    case Thing::pointer: return drawn("pointer");
    case Thing::medal:
      return drawn("medal", {{0, 0x3a2f55ff, 0x3a2f55ff, 0x4a4170ff, 0x3a2f55ff, 0x3a2f55ff},
                             {0, 0x8a4a2fff, 0xc4763fff, 0xf0b078ff, 0x63c74dff, 0x2f8a52ff},
                             {0, 0x7a82a8ff, 0xbcc6deff, white, 0x4694f0ff, 0x2c4fa8ff},
                             {0, 0xc47a1fff, 0xffc933ff, 0xfff6c2ff, 0xe8404fff, 0x9c2449ff}});
    case Thing::count: break;
  }
  // clang-format on
  return {};
}

}  // namespace

Picture things(const Drawings& drawings) {
  using namespace cliffhop::level;
  const int rows = static_cast<int>(Thing::count);
  Picture sheet(most_frames * thing_side, rows * thing_side);
  for (int row = 0; row < rows; ++row) {
    const auto thing = static_cast<Thing>(row);
    for (int frame = 0; const Picture& picture : frames_of(drawings, thing)) {
      const Rect cell = rect_of(thing, frame++);
      sheet.put(picture, cell.x + (cell.width - picture.width()) / 2,
                cell.y + cell.height - picture.height());
    }
  }
  return sheet;
}

}  // namespace art
