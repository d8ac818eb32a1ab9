// Ground is stones that darken with their distance from the air, under a cover such as turf.
#include "ground.hpp"

#include <algorithm>
#include <cmath>

#include "level/theme_sheet.hpp"

namespace art {
namespace {

namespace sheet = cliffhop::level::sheet;
constexpr int period = 2 * sheet::cell;

// The nearest of some scattered points, about one to each `width` x `height` pixels.
Vec nearest_seed(int x, int y, int width, int height) {
  Vec nearest;
  double least = 1e9;
  for (int row = y / height - 1; row <= y / height + 1; ++row) {
    for (int column = x / width - 2; column <= x / width + 1; ++column) {
      const auto jitter = [&](int axis) {
        return 0.6 * chance(wrapped(column, period / width), wrapped(row, period / height), axis);
      };
      const Vec seed{(column + row % 2 * 0.5 + jitter(1)) * width,
                     (row + 0.2 + jitter(2)) * height};
      const double distance = Vec{(seed.x - x) / width, (seed.y - y) / height}.length_squared();
      if (distance < least) {
        least = distance;
        nearest = seed;
      }
    }
  }
  return nearest;
}

// The centre of the stone that a pixel belongs to.
Vec stone_at(Masonry masonry, int x, int y) {
  const auto block = [&](int width, int height, int stagger) {
    const int top = y - y % height;
    return Vec{x - (x + top / height % 2 * stagger) % width + width / 2.0, top + height / 2.0};
  };
  switch (masonry) {
    case Masonry::boulders:
      return nearest_seed(x, y, 8, 8);
    case Masonry::strata:
      return nearest_seed(x, y, 16, 4);
    case Masonry::bricks:
      return block(8, 4, 4);
    case Masonry::panels:
      break;
  }
  return block(16, 16, 0);
}

struct Neighbour {
  unsigned side;
  Vec direction;
};
constexpr std::array<Neighbour, 8> neighbours{{{sheet::north, {0, -1}},
                                               {sheet::east, {1, 0}},
                                               {sheet::south, {0, 1}},
                                               {sheet::west, {-1, 0}},
                                               {sheet::north_east, {1, -1}},
                                               {sheet::south_east, {1, 1}},
                                               {sheet::south_west, {-1, 1}},
                                               {sheet::north_west, {-1, -1}}}};

// How far a point, measured from the tile's centre, is from the air.
double depth_at(Vec point, unsigned sides, double rounding) {
  double depth = 99;
  for (const auto& [side, direction] : neighbours) {
    if ((sides & side) == 0) {
      const Vec gap = point - direction * sheet::cell;
      depth = std::min(depth, std::sqrt(Vec{std::max(std::abs(gap.x) - 8, 0.0),
                                            std::max(std::abs(gap.y) - 8, 0.0)}
                                            .length_squared()));
    }
  }
  const unsigned facing =
      (point.x < 0 ? sheet::west : sheet::east) | (point.y < 0 ? sheet::north : sheet::south);
  const Vec past{std::abs(point.x) - 8 + rounding, std::abs(point.y) - 8 + rounding};
  return (sides & facing) == 0 && past.x > 0 && past.y > 0
             ? rounding - std::sqrt(past.length_squared())
             : depth;
}

int cover_thickness(Cover cover, int x) {
  constexpr std::string_view blades = "56765566787655676556778765666545";
  constexpr std::string_view lumps = "44455554444555665544444555554444";
  const auto index = static_cast<std::size_t>(x % period);
  return cover == Cover::plate ? 6 : (cover == Cover::turf ? blades : lumps)[index] - '0';
}

// `down` is how far below the surface the pixel is.
Colour cover_colour(const Ground& ground, int x, int down) {
  const Swatches& colours = ground.swatches;
  const int left = cover_thickness(ground.cover, x) - down;
  if (down <= 1 || left == 0) {
    return down == 0 ? colours[6] : down == 1 ? colours[9] : colours[0];
  }
  if (ground.cover == Cover::plate) {
    return down == 2 ? colours[8] : (x + down) % 8 < 4 ? colours[7] : colours[1];
  }
  return left == 1 ? colours[7] : down == 2 && chance(x % period) < 0.35 ? colours[9] : colours[8];
}

// `x` and `y` are in the pattern, in which the tile's centre is at `centre`.
Colour rock_colour(const Ground& ground, unsigned sides, int x, int y, Vec centre) {
  const Swatches& colours = ground.swatches;
  const Vec stone = stone_at(ground.masonry, x, y);
  const auto ends = [&](int right, int down) {
    return stone_at(ground.masonry, x + right, y + down) != stone;
  };
  const double depth = depth_at(stone - centre, sides, 0);
  const bool is_panel = ground.masonry == Masonry::panels;
  const bool is_gap = ends(1, 0) || ends(0, 1);
  const bool is_rivet = is_panel && x % 16 % 10 == 2 && y % 16 % 10 == 2;
  if (depth > 12.5) {
    const double luck =
        chance(static_cast<int>(stone.x) % period, static_cast<int>(stone.y) % period);
    return is_gap ? colours[1] : mix(colours[1], colours[2], luck < 0.45 || is_rivet ? 0.7 : 0.35);
  }
  const std::size_t body = depth < (is_panel ? 9 : 7.5) ? 4 : 3;
  const bool is_lit = ends(0, -1) || (ends(-1, 0) && ground.masonry != Masonry::bricks) || is_rivet;
  if (is_panel && x % period > 20 && x % period < 27 && y % 16 > 6 && y % 16 < 12) {
    return colours.at(y % 2 == 0 ? body : body - 2);  // A grille.
  }
  const bool is_shaded = ground.masonry != Masonry::bricks && ends(0, 2);
  return colours.at(is_gap ? body - 2 : is_lit ? body + 1 : is_shaded ? body - 1 : body);
}

}  // namespace

Picture ground_tile(const Ground& ground, unsigned sides, int column, int row) {
  const int left = period + column * sheet::cell;
  const int top = period + row * sheet::cell;
  Picture tile(sheet::cell, sheet::cell);
  tile.paint([&](int x, int y) {
    const double depth = depth_at({x - 7.5, y - 7.5}, sides, ground.cover == Cover::plate ? 2 : 4);
    if (depth < 0) {
      return clear;
    }
    if ((sides & sheet::north) == 0 && y <= cover_thickness(ground.cover, left + x)) {
      return cover_colour(ground, left + x, depth < 1 ? 0 : y);
    }
    return depth < 1 ? ground.swatches[0]
                     : rock_colour(ground, sides, left + x, top + y, {left + 8.0, top + 8.0});
  });
  return tile;
}

}  // namespace art
