#pragma once

#include <set>

#include "game/game.hpp"

namespace ship {

/// Copies in each library that a binary in `folder` imports, directly or not, unless players'
/// systems have it. Returns where they came from.
std::set<fs::path> gather_libraries(const GameBuild& game, const fs::path& folder,
                                    const std::string& program);

/// Points every ELF file at lib/. RUNPATH is not inherited, so libraries need one too.
void set_search_paths(const fs::path& folder);

}  // namespace ship
