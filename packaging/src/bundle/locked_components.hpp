#pragma once

#include <set>

#include "bundle/vendored.hpp"

namespace ship {

/// A lock entry whose code or data is in an archive.
struct LockedComponent {
  const Recipe* recipe = nullptr;
  const Dependency* dependency = nullptr;  ///< Null for an entry that Ship does not build.
};

/// `bundled_libraries` are by their origin; `build_inputs` is from `list_build_inputs`.
std::vector<LockedComponent> find_locked_components(const GameBuild& game,
                                                    const std::set<fs::path>& bundled_libraries,
                                                    const std::set<fs::path>& build_inputs);

/// Reads its licence files, and the notices of the parts that are compiled, from its source.
LicensedComponent read_locked_notices(const GameBuild& game, const LockedComponent& locked);

}  // namespace ship
