#pragma once

#include "game/game.hpp"
#include "manifest/manifest.hpp"

namespace ship {

/// Fills `folder` with all that a built game's archive holds. CPack calls this.
void bundle_game(const GameBuild& game, const fs::path& folder);

/// What the last `bundle_game` left in the build folder.
Manifest bundled_manifest(const GameBuild& game);
fs::path symbols_folder(const GameBuild& game);

/// What a player's machine must be, in words.
std::string requirements_of(const Manifest& manifest);

}  // namespace ship
