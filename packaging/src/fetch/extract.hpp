#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/files.hpp"

// Extracts Debian's packages and tarballs, with their modification times.
namespace ship {

/// Maps an entry's normalized relative path to its path in the output; empty to skip the entry.
using PathMapper = std::function<std::string(const std::string&)>;

/// Extracts the files of the .deb `packages` over `root`, in parallel. Symlinks are rewritten so
/// that they resolve as if `root` were the file system's root.
void extract_debian_packages(const std::vector<fs::path>& packages, const fs::path& root,
                             const PathMapper& map_path = std::identity{});
/// Extracts a compressed tar file over `root`. Refuses an entry that would be written outside it.
void extract_tarball(const fs::path& tarball, const fs::path& root);
/// The only entry of `directory` if that is a directory, else `directory` itself.
fs::path find_content_root(const fs::path& directory);
/// The content of a file that is compressed with gzip, bzip2, xz or zstd.
std::string read_compressed_file(const fs::path& file);

}  // namespace ship
