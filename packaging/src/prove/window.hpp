#pragma once

#include "prove/game.hpp"
#include "prove/launch.hpp"
#include "prove/picture.hpp"

// Runs in a real window. SDL is held to one video driver and the window is seen from outside, so a
// game cannot pass on a fallback such as "offscreen".
namespace ship {

struct WindowRun {
  Failure failure;
  Picture picture;  ///< The last that met an expectation, or a later one; empty if none did.
};

/// Under Xvfb: a picture, then the smoke steps, then survival for a moment.
WindowRun run_in_window(const Game& game, Setting setting);

/// Under Weston, on a screen of the window's size: a picture, then survival for a moment.
Failure run_on_wayland(const Game& game, const Hardships& hardships, int width, int height);

}  // namespace ship
