#pragma once

#include "base/files.hpp"
#include "base/process.hpp"
#include "prove/game.hpp"

namespace ship {

/// The loader of the Wine for `target`.
fs::path get_wine_path(const Target& target);

/// Makes a new Wine prefix from the cached one, whose programs will see `variables`. Returns what
/// Wine needs in its environment to use it.
Environment make_wine_prefix(const Game& game, const fs::path& prefix,
                             const Environment& variables);

/// Ends a prefix's server and programs, where no sandbox does so.
void stop_wine(const Target& target, const fs::path& prefix);

}  // namespace ship
