#pragma once

#include <string_view>

#include "game/game.hpp"

// Messages for the maintainer. A step's output goes to its log, so they are recorded in the build
// directory, and the release prints them when it ends.
namespace ship {

struct Diagnostics {
  Strings notes;
  Strings strict_violations;
  Strings source_changes;
};

void add_note(const GameBuild& game, std::string_view text);
/// A note with which --strict refuses the release.
void add_strict_violation(const GameBuild& game, std::string_view text);
/// A note with which the release is dirty.
void add_source_change(const GameBuild& game, std::string_view text);

Diagnostics read_diagnostics(const GameBuild& game);
/// Keeps them in `directory`, with the result that they are about.
void copy_diagnostics(const GameBuild& game, const fs::path& directory);
Diagnostics read_diagnostics(const fs::path& directory);

/// "a, b, c and 7 more".
std::string format_path_list(const Strings& paths);

}  // namespace ship
