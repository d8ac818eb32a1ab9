#pragma once

#include "game/identity.hpp"

namespace ship {

/// What a player starts: the program if it is at the top and expects nothing, else a new launcher.
std::string add_launcher(const GameBuild& game, const Identity& identity, const fs::path& folder,
                         const std::string& program);

}  // namespace ship
