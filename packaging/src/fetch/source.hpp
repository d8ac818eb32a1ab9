#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cache/entry.hpp"

namespace ship {

/// One entry of a lock file: where some third-party work comes from, and its hash.
struct Source {
  enum class Kind : std::uint8_t { debian_source, debian_binary, url, file };

  /// A Debian package's .deb, or its .dsc, which has the hashes of its other files.
  struct Pin {
    std::string pool_path;
    std::string sha256;
    std::string date;  ///< When the snapshot archive had it.
  };

  std::string name;
  Kind kind = Kind::debian_source;
  std::string location;  ///< A package's name, a URL or an absolute path.
  std::string version;   ///< For a Debian package, with its revision.
  std::string sha256;    ///< For a Debian source, of the upstream tarball.
  Pin pin;               ///< Optional; without it, the signed index authenticates the files.
  std::vector<fs::path> patches;
  std::string locked_at;  ///< "file:line", for messages.
};

/// Downloads it into the cache, unless it is there, and checks its hash.
void fetch(const Source& source);
/// The same for several, in parallel.
void fetch_sources(const std::vector<const Source*>& sources);
/// The version that was fetched: Debian may have replaced the locked revision with a newer one.
std::string fetched_version(const Source& source);
/// The files of a fetched source as they were downloaded: for Debian, the .dsc and all that it
/// lists.
std::vector<fs::path> list_downloaded_files(const Source& source);
std::string package_url(const Source& source);

/// Where `unpack` puts a fetched source, with Debian's patches and the lock's applied.
CacheEntry unpacked_entry(const Source& source);
void unpack(const Source& source);
void apply_patches(const std::vector<fs::path>& patches, const fs::path& tree);

}  // namespace ship
