#pragma once

#include "game/identity.hpp"

namespace ship {

/// The file that tells a toolchain file, and share/cmake/Game.cmake, all that they need to know.
fs::path settings_file(const fs::path& binary_dir);
void write_settings(const fs::path& binary_dir, const Table& variables);
/// Writes the game's, with the files that it refers to.
void write_settings(const GameBuild& game);

/// Copies the sources, then configures and compiles them in an empty directory.
void build_game(const GameBuild& game, const SourceTree& sources, std::int64_t epoch, int jobs);

/// The end of configuring: settles the identity, and writes resources and CPack's configuration.
void finish_configuring(const GameBuild& game, const Identity& from_cmake);

}  // namespace ship
