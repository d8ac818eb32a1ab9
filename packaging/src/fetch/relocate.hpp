#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

namespace ship {

/// Makes the dynamically linked x86 programs below `tree` run on any host, with the tree's own
/// loader and libraries, once `tree` has been renamed to `final_path`. The tree must contain libc6.
/// The search path is the program's own RUNPATH, `extra_library_directories` (relative to the
/// tree), then usr/lib/TRIPLET and usr/lib. Files that match `excluded_patterns` are not modified.
void relocate_programs(const fs::path& tree, const fs::path& final_path,
                       const Strings& extra_library_directories = {},
                       const Strings& excluded_patterns = {});

}  // namespace ship
