// The player's skins, and the icon and the logo that show the first of them.
#include <algorithm>
#include <cmath>

#include "art.hpp"

namespace art {
namespace {

struct Coat {
  const char* name;
  Swatches swatches;
};

// In the order of the bodies in hero.txt.
constexpr std::array<Coat, 5> coats{{
    {"hop", {0, 0xd4552fff, 0xff8a3dff, 0xffb866ff, 0xfff0cfff, 0x3570d9ff, 0x6fb3f7ff}},
    {"frost", {0, 0x7f9cd1ff, 0xc4dcf5ff, white, white, 0xe8404fff, 0xff9cc2ff}},
    {"moss", {0, 0x2f8a52ff, 0x63c74dff, 0xb0e868ff, 0xf0f5b8ff, 0xb5744aff, 0xe8b478ff}},
    {"berry", {0, 0xb03a80ff, 0xeb66a8ff, 0xffa3c9ff, 0xffe3e8ff, 0xe0982fff, 0xffd552ff}},
    {"robot", {0, 0x565a7cff, 0x9aa3c2ff, 0xd6deefff, 0x7fe9f5ff, 0xff8a3dff, 0xffd552ff}},
}};

Picture outline_of(const Picture& part) {
  Picture shape = part.outlined();
  shape.paint([&](int x, int y) { return shape.at(x, y) == clear ? clear : ink; });
  return shape;
}

Picture standing_hero(const Drawings& drawings) {
  const Swatches& swatches = coats[0].swatches;
  Picture hero(24, 21);
  hero.put(drawings.get("foot", 0, swatches), 1, 14);
  hero.put(drawings.get("bodies", 0, swatches), 0, 0);
  hero.put(drawings.get("foot", 0, swatches), 7, 14);
  hero.put(drawings.get("eye"), 8, 7);
  hero.put(drawings.get("eye"), 12, 7);
  return hero.outlined();
}

// Without the pixels that make its corners square.
Picture rounded(const Picture& shape) {
  Picture result(shape.width(), shape.height());
  result.paint([&](int x, int y) {
    int filled = 0;
    for (int near = 0; near < 9; ++near) {
      filled += shape.at(x + near % 3 - 1, y + near / 3 - 1) != clear ? 1 : 0;
    }
    return filled > 4 ? white : clear;
  });
  return result;
}

Picture lettering(const Drawings& drawings) {
  constexpr std::array<int, 8> lefts{0, 20, 40, 48, 68, 88, 108, 128};
  constexpr std::array<int, 8> tops{20, 20, 20, 20, 20, 17, 14, 17};
  Picture word(152, 50);
  for (std::size_t index = 0; index < lefts.size(); ++index) {
    const Picture shape = rounded(drawings.get("letters", static_cast<int>(index)).enlarged(3));
    const bool is_cliff = index < 5;
    Picture letter(shape.width(), shape.height() + 3);
    letter.paint([&](int x, int y) -> Colour {
      if (shape.at(x, y) == clear) {
        const bool is_side = (shape.at(x, y - 1) | shape.at(x, y - 3)) != clear;
        return !is_side ? clear : is_cliff ? 0x8a5a4aff : 0xa83a35ff;
      }
      if (const int turf = 4 + static_cast<int>(chance(x / 2, lefts[index]) * 3);
          is_cliff && y <= turf) {
        return y == turf ? 0x2f8a52ff : shape.at(x, y - 1) == clear ? 0xb0e868ff : 0x63c74dff;
      }
      const bool is_low = y + (x + y) % 2 > 15;
      if (shape.at(x, y - 1) == clear || shape.at(x - 1, y) == clear) {
        return is_cliff ? white : 0xfff0cfff;
      }
      return is_cliff ? (is_low ? 0xf0cf9eff : 0xfff0cfff) : (is_low ? 0xff8a3dff : 0xffc247ff);
    });
    word.put(letter, 3 + lefts[index], tops[index]);
  }
  return word;
}

}  // namespace

std::map<std::string, Picture> skins(const Drawings& drawings) {
  std::map<std::string, Picture> sheets;
  for (int frame = 0; const Coat& coat : coats) {
    const Picture body = drawings.get("bodies", frame++, coat.swatches);
    const Picture foot = drawings.get("foot", 0, coat.swatches);
    Picture sheet(64, 32);
    sheet.put(body, 0, 0);
    sheet.put(outline_of(body), 24, 0);
    sheet.put(foot, 48, 8);
    sheet.put(outline_of(foot), 48, 16);
    sheet.put(drawings.get("eye"), 16, 24);
    sheets.emplace(coat.name, sheet.enlarged(4));
  }
  return sheets;
}

Picture icon(const Drawings& drawings) {
  Picture scene(32, 32);
  scene.paint([](int x, int y) -> Colour {
    const Vec corner{std::max(std::abs(x - 15.5) - 10, 0.0),
                     std::max(std::abs(y - 15.5) - 10, 0.0)};
    const int turf = 27 + (x % 4 < 2 ? 1 : 0);
    return corner.length_squared() > 25 ? clear
           : y > turf                   ? 0x9c6147ff
           : y > 23                     ? (y == 24     ? 0xb0e868ff
                                           : y == turf ? 0x35944fff
                                                       : 0x63c74dff)
                                        : mix(0x4694f0ff, 0xa5dcf5ff, (y - y % 6) / 18.0);
  });
  scene.put(standing_hero(drawings), 4, 4);
  return scene.outlined().enlarged(8);
}

Picture logo(const Drawings& drawings) {
  Picture picture = lettering(drawings).outlined().outlined();
  picture.put(standing_hero(drawings), 66, 0);
  return picture;
}

}  // namespace art
