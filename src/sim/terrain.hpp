#pragma once

#include <span>

#include "sim/world.hpp"

namespace cliffhop::sim {

// What stops a falling body besides solid cells.
enum class Footing : std::uint8_t { flies, climbs, walks };

// The cells as they are now, with doors opened, and how boxes meet them. Merely touching a cell's
// edge does not count.
class Terrain {
 public:
  Terrain(const World& cells, std::span<const std::uint32_t> cleared = {})
      : world(cells), cleared_(cleared) {}

  // The cells at the map's edges go on for ever.
  Cell at(int column, int row) const;

  // As at(), but nothing holds up a body under the map, and only walls go on above it.
  Cell around(int column, int row) const;

  bool touches(const Box& box, Cell wanted) const;
  bool is_blocked(const Box& box) const { return touches(box, Cell::solid); }
  bool is_grounded(const Box& box) const;
  bool is_clear_between(Vec from, Vec to) const;

  // Moves the box sideways and then up or down, to end flush with what it meets, at any speed.
  // Returns the velocity without the parts that were stopped.
  Vec slide(Box& box, Vec velocity, Footing footing) const;

  const World& world;

 private:
  std::span<const std::uint32_t> cleared_;
};

}  // namespace cliffhop::sim
