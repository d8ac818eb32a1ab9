#pragma once

#include "game/game.hpp"

namespace ship {

/// In the copy of the sources, rewrites what CMake 4 refuses and no variable can allow: a removed
/// policy set to OLD, and a missing cmake_minimum_required.
void update_legacy_cmake_files(const GameBuild& game);
/// The files that it rewrote.
std::vector<fs::path> list_updated_cmake_files(const GameBuild& game);

}  // namespace ship
