#pragma once

#include <cstdint>

#include "base/files.hpp"

namespace ship {

enum class CopyMode : std::uint8_t { contents, hard_links };

/// Copies the directory `source` to the new path `destination`, with its symlinks, permissions and
/// files' modification times. The owner may write to all that is not a hard link.
void copy_tree(const fs::path& source, const fs::path& destination, CopyMode mode);

}  // namespace ship
