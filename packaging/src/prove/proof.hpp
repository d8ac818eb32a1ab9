#pragma once

#include <string>

#include "manifest/report.hpp"
#include "prove/game.hpp"

namespace ship {

/// Adds the checks that apply to the game, each as not run for this reason.
void list_run_checks(const Game& game, const std::string& reason, Report& report);

/// Runs the game, and adds the checks that apply to it, its check's output and its screenshot.
void prove(Game game, Report& report);

/// The first line at which two outputs differ, or nothing if only their line ends do.
std::optional<std::string> first_difference(std::string_view ours, std::string_view theirs);

}  // namespace ship
