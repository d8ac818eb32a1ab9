#pragma once

#include <optional>

#include "base/files.hpp"
#include "base/target.hpp"
#include "manifest/manifest.hpp"
#include "manifest/report.hpp"

namespace ship {

struct Audit {
  Report report;
  std::optional<Target> target;
  std::optional<Manifest> manifest;
  Strings programs;  ///< Relative to the top folder, likeliest first.
};

/// Checks anyone's archive or folder for A1 to A15 of docs/audit.md, and executes nothing. Throws
/// if the archive is damaged or past the limits.
Audit audit(const fs::path& archive_or_folder);

}  // namespace ship
