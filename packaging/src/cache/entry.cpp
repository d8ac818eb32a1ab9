#include "cache/entry.hpp"

#include <unistd.h>

#include <format>

#include "base/hash.hpp"

namespace ship {
namespace {

constexpr std::size_t key_length = 16;

}  // namespace

CacheEntry::CacheEntry(std::string_view kind, std::string_view name, std::string_view key_text)
    : path_(cache_folder() / kind /
            std::format("{}-{}", name, sha256(key_text).substr(0, key_length))) {}

fs::path CacheEntry::sibling(std::string_view suffix) const { return fs::path(path_) += suffix; }

std::string CacheEntry::content_hash() const { return read_file(sibling(".sha256")); }

bool CacheEntry::intact() const {
  if (!fs::is_directory(path_) || !fs::exists(sibling(".sha256"))) {
    return false;
  }
  const std::string stamp = content_hash() + stamp_of({path_}, Links::kept);
  if (holds(sibling(".stamp"), stamp)) {
    return true;
  }
  // Touched, or restored from a copy: only the bytes can tell.
  if (sha256_of_tree(path_) != content_hash()) {
    return false;
  }
  // The stamp only saves time, so a read-only cache does without it.
  if (access(path_.parent_path().c_str(), W_OK) == 0) {
    write_file(sibling(".stamp"), stamp);
  }
  return true;
}

void CacheEntry::ensure(const Maker& make) const {
  const FileLock lock(sibling(".lock"));
  if (intact()) {
    return;
  }
  const fs::path scratch = sibling(".work");
  make_empty_folder(scratch);
  fs::create_directory(scratch / "out");
  fs::create_directory(scratch / "work");
  make(scratch / "out", scratch / "work");

  fs::remove(sibling(".sha256"));
  remove_tree(path_);
  fs::rename(scratch / "out", path_);
  remove_tree(scratch);
  remove_tree(get_partial_directory());
  const std::string hash = sha256_of_tree(path_);
  write_file(sibling(".stamp"), hash + stamp_of({path_}, Links::kept));
  write_file(sibling(".sha256"), hash);
}

bool CacheEntry::remove() const {
  const FileLock lock(sibling(".lock"));
  const bool existed = fs::exists(path_);
  for (const char* suffix : {".sha256", ".stamp", ".work", ".partial", ""}) {
    remove_tree(sibling(suffix));
  }
  return existed;
}

std::vector<CacheEntry> CacheEntry::all() {
  std::string pattern = "*-";
  for (std::size_t i = 0; i < key_length; ++i) {
    pattern += "[0-9a-f]";
  }
  std::vector<CacheEntry> entries;
  std::error_code not_a_folder;
  for (const auto& kind : fs::directory_iterator(cache_folder(), not_a_folder)) {
    for (const auto& file : fs::directory_iterator(kind, not_a_folder)) {
      if (matches_any(file.path().filename(), {pattern + ".lock"})) {
        entries.push_back(CacheEntry(fs::path(file).replace_extension()));
      }
    }
  }
  return entries;
}

}  // namespace ship
