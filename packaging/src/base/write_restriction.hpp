#pragma once

#include <vector>

#include "base/process.hpp"

namespace ship {

/// True if the kernel has Landlock, which needs neither root nor a namespace.
bool can_restrict_writes();

/// Like `capture`, but if `can_restrict_writes`, the program and its children can create, change
/// and remove files only at or below `writable_paths`.
Outcome capture_with_write_restriction(const Command& command,
                                       const std::vector<fs::path>& writable_paths);

}  // namespace ship
