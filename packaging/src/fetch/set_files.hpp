#pragma once

#include <string>
#include <vector>

#include "fetch/package_set.hpp"

// The two files of a package set.
namespace ship {

/// NAME.toml. docs/downloads.md describes the keys.
struct SetDefinition {
  fs::path file;
  std::string suite;
  std::string architecture = "amd64";
  Strings packages;
  bool follow_depends = true;
  Strings excluded_packages;
  Strings excluded_paths;
  Strings included_paths;
  bool merged_usr = true;
  bool allow_substitution = true;

  /// A hash of the keys that select packages.
  std::string get_selection_hash() const;
};

SetDefinition read_set_definition(const fs::path& file);

/// NAME.lock.
struct SetLock {
  std::string date;
  std::string selection_hash;
  std::vector<LockedPackage> packages;
};

SetLock read_set_lock(const fs::path& file);
std::string format_set_lock(const SetLock& lock);

}  // namespace ship
