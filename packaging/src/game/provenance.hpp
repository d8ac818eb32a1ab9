#pragma once

#include <cstdint>

#include "base/files.hpp"

namespace ship {

/// The time of every file in an archive: SOURCE_DATE_EPOCH, else the commit's, else a constant.
std::int64_t release_epoch(const fs::path& project_folder);

}  // namespace ship
