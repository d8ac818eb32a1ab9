#pragma once

#include "deps/stack.hpp"
#include "release/graph.hpp"

namespace ship {

/// The steps that fill the cache for a stack. Adds to `results` those that a build needs.
Steps stack_steps(const Pipeline& pipeline, const Stack& stack, const std::string& scope,
                  Strings& results);

/// Explains a link that failed for the minimum glibc version, given the log.
std::function<std::string(const std::string&)> floor_explainer(const Toolchain& toolchain);

}  // namespace ship
