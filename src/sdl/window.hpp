#pragma once

#include "app/game.hpp"
#include "app/options.hpp"

namespace cliffhop::sdl {

// Runs the game in a window until it wants to quit.
void play_in_window(app::Game& game, const Assets& assets, const app::Options& options);

}  // namespace cliffhop::sdl
