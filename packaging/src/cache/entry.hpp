#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace ship {

/// A folder in the cache, named by a hash of everything that affects what it holds. It is whole or
/// absent, whatever interrupts its making, and any number of processes may ask for it at once.
class CacheEntry {
 public:
  /// Fills `out`. `work` is empty scratch space on the same disk.
  using Maker = std::function<void(const fs::path& out, const fs::path& work)>;

  CacheEntry(std::string_view kind, std::string_view name, std::string_view key_text);

  const fs::path& path() const { return path_; }
  /// Names the entry wherever the cache is, for the keys of what is made from it.
  std::string id() const { return path_.filename().string(); }
  /// A hash of what a made entry holds.
  std::string content_hash() const;
  /// For a maker's resumable work: it outlives a failure, and is removed once the entry is made.
  fs::path get_partial_directory() const { return sibling(".partial"); }

  /// True if it was made, and no file has since been added, removed or changed.
  bool intact() const;
  /// Makes it, unless it is intact.
  void ensure(const Maker& make) const;
  /// False if there was nothing to remove.
  bool remove() const;

  /// Every entry that was ever begun in the cache, and nothing else that is there.
  static std::vector<CacheEntry> all();

 private:
  explicit CacheEntry(fs::path path) : path_(std::move(path)) {}
  fs::path sibling(std::string_view suffix) const;

  fs::path path_;
};

}  // namespace ship
