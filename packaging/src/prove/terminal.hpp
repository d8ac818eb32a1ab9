#pragma once

#include "prove/game.hpp"
#include "prove/launch.hpp"

namespace ship {

/// Starts the game's terminal mode in a pseudo-terminal, and takes its steps there.
Failure run_in_terminal(const Game& game, Setting setting);

}  // namespace ship
