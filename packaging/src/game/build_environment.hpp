#pragma once

#include "base/process.hpp"
#include "game/game.hpp"
#include "sources/source_tree.hpp"

namespace ship {

/// The environment of a game's configure, build and install commands.
Environment create_build_environment(const GameBuild& game);

/// Sets ccache up so that a cached object is always the one that the compiler would produce.
void configure_ccache(const GameBuild& game, const SourceTree& sources, Environment& environment);

}  // namespace ship
