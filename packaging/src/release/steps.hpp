#pragma once

#include "game/game.hpp"
#include "release/graph.hpp"

namespace ship {

/// All of a variant's steps. The last is its goal. They refer to `game`.
Steps release_steps(const Pipeline& pipeline, const GameBuild& game);

GameBuild game_in(const Pipeline& pipeline, const Project& project, const Variant& variant);

/// Laid out like dist/: the archive, its symbols, its bill of materials and its record.
fs::path output_folder(const Pipeline& pipeline, const Variant& variant);
/// The report, with its screenshots and logs.
fs::path evidence_folder(const Pipeline& pipeline, const Variant& variant);
inline constexpr std::string_view record_file = "record.json";
inline constexpr std::string_view report_file = "report.json";

/// The scope of a build for this machine, with these libraries.
std::string host_scope(const Strings& libraries);
/// `ship step`: plans the scope again, and runs the named step.
int run_named_step(const std::string& scope, const std::string& name);

}  // namespace ship
