#pragma once

#include <string>

#include "sim/tick.hpp"

namespace cliffhop::app {

// What is written over the world. An empty part is not shown; under a menu only the notice is set.
struct Hud {
  std::string clock;  // "01:07"
  std::string best;   // "Best 00:58:20"
  int health = 0;
  int full_health = 0;  // 0 where nothing can hurt.
  std::string score;    // "Score 1200"
  std::string wave;     // "Wave 2 of 5"
  std::string speaker;
  std::string message;  // What the speaker says.
  std::string banner;   // Large and brief: the level's title, or the finishing time.
  std::string notice;   // Small, at the bottom: a hint or a warning.
  bool operator==(const Hud&) const = default;
};

// The parts that follow from the world alone.
Hud hud_of(const sim::World& world, const sim::State& state);

// Text from a file, made safe to show and cut to about 400 bytes.
std::string displayable(std::string_view text);

}  // namespace cliffhop::app
