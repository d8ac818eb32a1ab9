#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/entity.hpp"

namespace cliffhop::sim {

inline constexpr int tile_size = 64;

// The row or column that holds a coordinate.
constexpr int tile_of(double units) {
  const auto tile = static_cast<int>(units / tile_size);
  return units < 1.0 * tile * tile_size ? tile - 1 : tile;
}

// Level hashes hold these values, so new ones go at the end.
enum class Cell : std::uint8_t { air, solid, start_line, finish_line, one_way, spikes, ladder };
enum class Rules : std::uint8_t { classic, adventure };

// The furthest that an adventure jump reaches, in tiles.
struct JumpReach {
  double up = 3.5;
  double across = 6;
  bool operator==(const JumpReach&) const = default;
};

// All of a level that the rules can see.
struct World {
  Rules rules = Rules::classic;
  int width = 0;
  int height = 0;
  std::vector<Cell> cells;
  std::vector<Entity> entities;
  Vec start;
  JumpReach jump;

  bool operator==(const World&) const = default;
  Vec size() const { return Vec{1.0 * width, 1.0 * height} * tile_size; }

  bool contains(int column, int row) const {
    return column >= 0 && column < width && row >= 0 && row < height;
  }

  std::size_t index(int column, int row) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(width) +
           static_cast<std::size_t>(column);
  }

  // The cells at the map's edges go on for ever.
  Cell at(int column, int row) const {
    return cells[index(std::clamp(column, 0, width - 1), std::clamp(row, 0, height - 1))];
  }
};

// `wanted` if the player can start there, or else the nearest place to stand.
Vec place_to_start(const World& world, Vec wanted);
Vec nearest_place_to_stand(const World& world, Vec wanted);

// Sixteen hexadecimal digits that change with the layout, but not with the art.
std::string hash(const World& world);

}  // namespace cliffhop::sim
