#pragma once

#include <string>
#include <vector>

#include "manifest/report.hpp"
#include "prove/game.hpp"
#include "prove/launch.hpp"

// Runs with no window, on SDL's dummy drivers.
namespace ship {

struct HeadlessRun {
  Failure failure;
  std::string output;
};

/// The check command must succeed. With none, the game must survive a moment, or end with success.
HeadlessRun run_headless(const Game& game, Setting setting);

struct OldGlibcRun {
  Failure failure;
  std::string system;
};
/// Requires a sandbox.
OldGlibcRun run_on_old_glibc(const Game& game, Setting setting,
                             const std::function<Failure(const Setting&)>& trial);

struct EmulatedRun {
  Failure failure;
  std::vector<Finding> misnamed_files;  ///< Asked for by names that only Windows would find.
};
/// On a CPU with nothing beyond SSE2, with system calls traced.
EmulatedRun run_emulated(const Game& game, const Hardships& hardships);

}  // namespace ship
