#pragma once

#include <string>

#include "game/game.hpp"

namespace ship {

/// Fills `destination` with the built game's own files, as its install rules and ship.toml lay them
/// out. Returns the program's path there.
std::string stage_game(const GameBuild& game, const fs::path& destination);

/// The ELF and PE files below a folder, relative to it.
Strings binaries_in(const fs::path& folder);

}  // namespace ship
