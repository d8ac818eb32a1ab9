#pragma once

#include "app/game.hpp"
#include "app/options.hpp"

namespace cliffhop::terminal {

// Plays in the terminal until the player quits, or a signal asks to.
void play(app::Game& game, const Assets& assets, const app::Options& options);

}  // namespace cliffhop::terminal
