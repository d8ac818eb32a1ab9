#pragma once

#include <string>

#include "sim/events.hpp"

namespace cliffhop::sim {

// Goes up whenever the same input could give another result.
inline constexpr int rules_version = 1;

struct Input {
  bool left = false;
  bool right = false;
  bool up = false;
  bool down = false;
  bool jump = false;
  bool fire = false;
  bool restart = false;
  bool operator==(const Input&) const = default;
};

State first_state(const World& world);

// For carrying on in an edited level: its first state, but at the same tick and spot, and untimed.
State carried_into(const World& world, const State& state);

Events tick(const World& world, State& state, Input input);
std::string hash(const State& state);

}  // namespace cliffhop::sim
