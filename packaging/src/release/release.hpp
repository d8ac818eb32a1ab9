#pragma once

#include <vector>

#include "project/project.hpp"
#include "release/dist.hpp"

namespace ship {

struct ReleaseOptions {
  fs::path project_folder;
  std::vector<Variant> variants;
  PublishOptions publishing;  ///< An empty `out` is the project's dist/.
  int jobs = 1;
  bool run = true;
  bool check_reproducible = false;
};

/// Builds, packages and verifies each variant, publishes them, and prints a table.
void release(ReleaseOptions options);

/// Publishes, as one release, the releases of the same sources in several folders.
void merge(const std::vector<fs::path>& folders, const PublishOptions& options);

/// For a toolchain file: fills the cache, and writes the settings into a CMake build folder.
void provide(const fs::path& project_folder, const Variant& variant, const fs::path& binary_dir,
             int jobs);
void provide_for_host(const fs::path& project_folder, const Strings& libraries,
                      const fs::path& binary_dir, int jobs);

}  // namespace ship
