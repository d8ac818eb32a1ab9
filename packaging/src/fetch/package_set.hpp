#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/text.hpp"

namespace ship {

/// One line of a set's lock: a Debian binary package.
struct LockedPackage {
  std::string name;
  std::string version;
  std::string pool_path;  ///< Relative to a mirror's root.
  std::uint64_t size = 0;
  std::string sha256;

  std::string get_architecture() const;  ///< "amd64", "i386" or "all".
  std::string get_source_name() const;   ///< The source package that it was built from.
  bool operator==(const LockedPackage&) const = default;
};

/// Debian packages that are extracted together: the definition NAME.toml and the lock NAME.lock,
/// which `ship update NAME` generates. docs/downloads.md describes both files.
class PackageSet {
 public:
  /// The set `name` in `directory`. Reads nothing yet.
  explicit PackageSet(std::string_view name, fs::path directory = share_folder() / "packages");

  const std::string& get_name() const { return name_; }
  /// Downloads each package that the cache lacks. If a locked revision is on no server, the whole
  /// set is replaced by its current revisions, and the substitution is recorded.
  void download() const;
  /// The packages really used. Downloads the set on first use; later calls read two small files.
  std::vector<LockedPackage> get_packages() const;
  /// A SHA-256 of get_packages() and the exclusion patterns, for the keys of cache entries.
  std::string get_key() const;
  /// True if get_packages() differs from the lock.
  bool is_substituted() const;

  /// Downloads the set and extracts it over `directory`, with /bin, /sbin and /lib* as symlinks
  /// into /usr and with absolute symlinks made relative. Maintainer scripts are not run.
  void extract(const fs::path& directory) const;

  /// Regenerates the lock from Debian's signed index. Returns false if no package changed.
  bool update_lock() const;

 private:
  std::string name_;
  fs::path directory_;
};

}  // namespace ship
