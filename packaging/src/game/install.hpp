#pragma once

#include "game/game.hpp"

namespace ship {

/// Runs the game's install rules, which may write only below `work_directory` and the build's own
/// directories. Returns the directory in `work_directory` that holds what they installed.
fs::path run_install_rules(const GameBuild& game, const fs::path& work_directory);

}  // namespace ship
