#pragma once

#include <optional>
#include <vector>

#include "sim/tick.hpp"

namespace routes {

// The keys change no more often than this, so a route asks for no more than a person can do.
inline constexpr cliffhop::sim::Ticks step_ticks = 6;

// The keys for each step of a run that finishes the level without a fall or a scratch.
std::optional<std::vector<cliffhop::sim::Input>> find_route(const cliffhop::sim::World& world);

}  // namespace routes
