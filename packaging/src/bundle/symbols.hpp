#pragma once

#include "game/game.hpp"

namespace ship {

/// Strips each binary in `folder`, keeping what was taken as NAME.debug in `symbols`.
void split_symbols(const GameBuild& game, const fs::path& folder, const fs::path& symbols);

}  // namespace ship
