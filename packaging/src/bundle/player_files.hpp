#pragma once

#include "game/identity.hpp"
#include "manifest/manifest.hpp"

namespace ship {

/// Adds README.txt and, on Linux, the desktop entry and its icon.
void add_player_files(const GameBuild& game, const Identity& identity, const Manifest& manifest,
                      const fs::path& folder);

}  // namespace ship
