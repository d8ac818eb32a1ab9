#pragma once

#include <utility>

#include "level/art.hpp"

namespace cliffhop::level {

// The rows of art/things.png: the game's own pictures of all that is not ground or player.
enum class Thing {
  // clang-format off
  checkpoint, goal, sign, attention, spikes, falling_spike, water, water_surface,
  trampoline, button, teleport, teleport_exit, platform,
  muncher, bat, green_soldier, blue_soldier, alien,
  gun, bullet, explosion, puff, sparkle,
  heart, medal, lock, pointer,
  count,
  // clang-format on
};

inline constexpr int thing_side = 32;
inline constexpr int most_frames = 6;

// A picture faces right, and stands in the middle of its cell's bottom edge.
constexpr Rect rect_of(Thing thing, int frame) {
  return {frame * thing_side, std::to_underlying(thing) * thing_side, thing_side, thing_side};
}

}  // namespace cliffhop::level
