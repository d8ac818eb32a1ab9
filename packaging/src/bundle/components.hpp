#pragma once

#include <set>

#include "game/identity.hpp"
#include "manifest/manifest.hpp"

namespace ship {

/// Works out whose work is really inside the archive. Adds each one's notices to
/// `staging_directory`, and its record and features to the manifest. `bundled_libraries` are by
/// their origin.
void add_components(const GameBuild& game, const std::set<fs::path>& bundled_libraries,
                    const fs::path& staging_directory, Manifest& manifest);

/// "licenses", in the letter case of a directory that the game installs under that name.
std::string get_license_directory_name(const fs::path& staging_directory);

/// Its files are published in dist/sources/.
inline fs::path get_copyleft_source_directory(const GameBuild& game) {
  return game.own_folder() / "sources";
}

}  // namespace ship
