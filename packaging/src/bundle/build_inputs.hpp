#pragma once

#include <set>

#include "bundle/license_files.hpp"
#include "game/game.hpp"

namespace ship {

/// The absolute path of each source, header, library and embedded file that went into the binaries
/// in `staging_directory`. Those of a test or a tool that does not ship are left out.
std::set<fs::path> list_build_inputs(const GameBuild& game, const fs::path& staging_directory,
                                     const std::string& program);

/// The files below `directories` of which `staging_directory` has a copy, other than those that
/// `known_files` account for.
std::set<fs::path> find_staged_originals(const fs::path& staging_directory,
                                         const Paths& directories,
                                         const std::set<fs::path>& known_files);

}  // namespace ship
