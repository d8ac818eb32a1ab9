#pragma once

#include <set>

#include "game/game.hpp"

namespace ship {

/// The inputs of a build that no hash covers. A build that has any is never skipped.
struct ExternalInputs {
  /// Each file outside the sources, download, or program that may read either, in words.
  std::set<std::string> descriptions;
  /// Those files that are beside the sources, relative to the project.
  std::set<std::string> neighboring_paths;
};

/// Where CMake writes the trace of configuring.
inline fs::path get_trace_file(const GameBuild& game) { return game.own_folder() / "trace.json"; }

/// For a finished build.
ExternalInputs find_external_inputs(const GameBuild& game);

}  // namespace ship
