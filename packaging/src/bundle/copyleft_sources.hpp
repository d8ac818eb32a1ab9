#pragma once

#include "bundle/locked_components.hpp"

namespace ship {

/// Writes a component's corresponding source to `output_directory`: the files as they were
/// downloaded, its patches and build scripts, and a description of this variant's build. Files of
/// one name are the same for every variant.
void write_corresponding_source(const GameBuild& game, const LockedComponent& locked,
                                const fs::path& output_directory);

}  // namespace ship
