#pragma once

#include "base/files.hpp"

namespace ship {

/// Keeps `files` of `output_directory` in previous/VERSION/ there, whole or not at all, and leaves
/// the originals for the new release to replace. Returns that directory.
fs::path keep_previous_release(const fs::path& output_directory, const std::string& version,
                               const Strings& files, const fs::path& work_directory);

}  // namespace ship
