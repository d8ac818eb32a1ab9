#pragma once

#include <functional>

#include "level/art.hpp"
#include "sim/state.hpp"

namespace cliffhop::level {

// One copy of part of an image: flipped, stretched over `box`, then turned about its centre.
struct Stamp {
  std::size_t image = 0;
  Rect source;
  Box box;
  double degrees = 0;
  bool flip_x = false;
  bool flip_y = false;
  Colour tint;
  double opacity = 1;
};

// A run, part of the way through its last tick.
struct Play {
  const sim::World& world;
  const sim::State& state;
  double blend = 1;
};

struct View {
  Box box;
  std::int64_t time_ms = 0;
  bool in_play = true;       // Otherwise a flat picture of the whole level, with no parallax.
  std::optional<Play> play;  // Opens doors, and moves the sprites of entities.
};

// Calls `draw`, back to front, for what shows in `view`. The cost follows the view, not the map.
void for_each_stamp(const Art& art, const View& view,
                    const std::function<void(const Stamp&)>& draw);

}  // namespace cliffhop::level
