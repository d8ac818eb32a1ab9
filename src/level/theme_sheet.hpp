#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "level/art.hpp"

// Where everything is in a theme's tileset: twelve rows of ground, two of pieces, then the props.
namespace cliffhop::level::sheet {

inline constexpr int cell = 16;  // Pixels to a tile, in all of the game's own art.
inline constexpr int columns = 16;
inline constexpr int rows = 17;

// The neighbours of a ground cell that are ground too, as bits.
enum Side : unsigned {
  north = 1U << 0U,
  east = 1U << 1U,
  south = 1U << 2U,
  west = 1U << 3U,
  north_east = 1U << 4U,
  south_east = 1U << 5U,
  south_west = 1U << 6U,
  north_west = 1U << 7U,
  all_sides = 255,
};

// A corner shows only between two joined sides, which leaves 47 shapes.
constexpr unsigned without_hidden_corners(unsigned sides) {
  const unsigned next = (sides & 15U) >> 1U | (sides & 1U) << 3U;
  return sides & (15U | (sides & next) << 4U);
}

inline constexpr auto shapes = [] {
  std::array<std::uint8_t, 256> numbers{};
  std::uint8_t count = 0;
  for (unsigned sides = 0; sides <= all_sides; ++sides) {
    const unsigned shown = without_hidden_corners(sides);
    numbers[sides] = shown == sides ? count++ : numbers[shown];
  }
  return numbers;
}();

// The rock's pattern repeats every two cells each way, so each shape comes four times.
constexpr int ground(unsigned sides, int column, int row) {
  return (column % 2 + row % 2 * 2) * 3 * columns + shapes[sides];
}

// Buried ground with something in it.
constexpr int relic(int column, int row) { return ground(all_sides, column, row) + 1; }

enum class Piece {
  // clang-format off
  ladder = 12 * columns, ladder_top, ledge, ledge_left, ledge_right, ledge_alone, spikes, door,
  start_line, finish_line, pillar, beam, wall, vine, long_vine,
  plant = 13 * columns, tall_plant, low_plant, flower, other_flower, stone, lamp, lamp_flicker,
  prop = 14 * columns, other_prop = prop + 3, third_prop = prop + 6,  // Three cells each way.
  // clang-format on
};

inline constexpr int prop_cells = 3;

constexpr Rect rect_of(int tile) {
  const int side = tile >= std::to_underlying(Piece::prop) ? prop_cells * cell : cell;
  return {tile % columns * cell, tile / columns * cell, side, side};
}

}  // namespace cliffhop::level::sheet

// A theme's backdrop is five layers, one below the other and the farthest first. Each repeats
// sideways, and is taller than the view so that it can sink as the view climbs.
namespace cliffhop::level::backdrop {

enum class Layer { sky, clouds, distance, middle, foreground };

inline constexpr int layers = 5;
inline constexpr int width = 480;
inline constexpr int height = 212;

}  // namespace cliffhop::level::backdrop
