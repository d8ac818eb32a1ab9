#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

namespace ship {

/// `ship update`: moves the package sets and lock entries called `names`, or all of them if that is
/// empty, to Debian's current revisions.
void update_locks(const fs::path& project_directory, const Strings& names,
                  const fs::path& share_directory = share_folder());

}  // namespace ship
