#pragma once

#include <cstdint>
#include <vector>

#include "sources/source_tree.hpp"

// The private copy of the sources that one target is built from.
namespace ship {

/// Where the copy of `tree.root` is, below `container`. It keeps the root's name, which some
/// projects take as their own, and has room above it for `ParentLinks`.
fs::path get_copy_root(const SourceTree& tree, const fs::path& container);

/// Gives each file a time of its own, up to `epoch`: CMake's file(COPY) does not overwrite a file
/// that has the time of its replacement.
void assign_file_times(const fs::path& directory, const Strings& paths, std::int64_t epoch);

/// Copies each entry, with `assign_file_times`. Throws if a file is no longer as it was scanned.
/// The copy of a commit gets a repository of its own, so a build may run git, and cannot harm the
/// user's.
void copy_sources(const SourceTree& tree, const fs::path& copy_root, std::int64_t epoch);

/// The files of a clean tree that a build has changed in the copy, or added without an ignore rule.
Strings list_build_changes(const SourceTree& tree, const fs::path& copy_root);

/// While it lives, a path such as ../engine leads from the copy to where it does from the original.
class ParentLinks {
 public:
  ParentLinks(fs::path original_root, fs::path copy_root);
  ~ParentLinks();
  ParentLinks(const ParentLinks&) = delete;
  ParentLinks& operator=(const ParentLinks&) = delete;

  /// True for one of these symlinks, or for a copy of one.
  static bool is_parent_link(const fs::path& link);

 private:
  std::vector<fs::path> links_;
};

}  // namespace ship
