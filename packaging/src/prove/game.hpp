#pragma once

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>

#include "base/files.hpp"
#include "base/target.hpp"
#include "manifest/manifest.hpp"

namespace ship {

struct TimeLimits {
  /// For the check command, and for each thing that is expected of a window.
  std::chrono::milliseconds patience = std::chrono::seconds(60);
  /// How long a program must stay alive to have survived something.
  std::chrono::milliseconds moment = std::chrono::seconds(1);
};

/// An unpacked archive, and how it is to be proved.
struct Game {
  fs::path files;  ///< Its top folder: a private copy, on the same disk as `scratch`.
  Target target;
  Manifest manifest;  ///< If it has none, this only names the program.
  bool has_manifest = true;
  fs::path scratch;
  fs::path evidence;  ///< A folder and the start of a file name.
  TimeLimits limits;
  fs::path bubblewrap;  ///< Empty if this host allows no sandbox.

  bool is_sandboxed() const { return !bubblewrap.empty(); }
  bool has_check() const { return !manifest.check.empty(); }
  bool has_terminal() const { return !manifest.terminal.steps.empty(); }
  bool needs(std::string_view what) const { return std::ranges::contains(manifest.needs, what); }
  fs::path evidence_file(std::string_view ending) const { return fs::path(evidence) += ending; }
};

}  // namespace ship
