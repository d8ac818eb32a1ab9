#pragma once

#include "game/game.hpp"

namespace ship {

/// Throws if a staged file holds a credential, a private key or a path of this machine, or is a
/// file that git ignores.
void refuse_leaks(const GameBuild& game, const fs::path& directory);

}  // namespace ship
