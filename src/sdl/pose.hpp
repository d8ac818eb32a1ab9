#pragma once

#include "sim/state.hpp"

namespace cliffhop::sdl {

// Where the parts of a player who faces right are, in art pixels from the ground between the feet.
struct Pose {
  sim::Vec body;
  sim::Vec back_foot;
  sim::Vec front_foot;
  sim::Vec gaze;  // From the eyes' usual place on the body.
  bool blinks = false;
  bool operator==(const Pose&) const = default;
};

// Idle, walking, jumping, falling or climbing. Steps follow the distance covered, so feet never
// skid.
Pose pose_of(const sim::Player& player, sim::Ticks tick);

}  // namespace cliffhop::sdl
