#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cache/entry.hpp"
#include "release/pipeline.hpp"

namespace ship {

/// An edge of the Ninja graph, which runs as `ship step SCOPE NAME`.
struct Step {
  std::string name;
  std::string title;
  std::string scope;  ///< Enough for that process to plan this step again.
  Strings needs;
  std::function<void()> action;
  /// True if its result is already there, and so neither it nor what it needs has to run. Any
  /// thread may ask.
  std::function<bool()> is_current;
  /// True for a step that fills a cache entry, which several scopes may share.
  bool cached = false;
  /// True for a step that starts compilers, of which fewer run at once.
  bool compiles = false;
  /// Adds plain words to a failure, given the log.
  std::function<std::string(const std::string&)> explain;
};

using Steps = std::vector<Step>;

/// Writes the Ninja file for the goals and runs it. Throws if a step fails.
void run_graph(const Pipeline& pipeline, const Steps& steps, const Strings& goals);

/// Does one step, with its output in its log. Returns the exit status.
int run_step(const Pipeline& pipeline, const Step& step);

}  // namespace ship
