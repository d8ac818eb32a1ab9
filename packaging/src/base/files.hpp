#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace ship {

namespace fs = std::filesystem;

std::string read_file(const fs::path& file);
/// True if there is such a file, with just these bytes.
bool holds(const fs::path& file, std::string_view bytes);
/// Whole or not at all, with any missing folders.
void write_file(const fs::path& file, std::string_view bytes);
/// Leaves an equal file alone, so that what depends on its time is not rebuilt.
void write_if_changed(const fs::path& file, std::string_view bytes);
/// Copies a file (through any link) or a folder's contents over what is there.
void copy_into_place(const fs::path& from, const fs::path& to);
/// Removes a tree, read-only folders included.
void remove_tree(const fs::path& path);
void make_empty_folder(const fs::path& folder);
/// Every file and link below the folder, relative to it and sorted.
Strings list_files(const fs::path& folder);

fs::path this_program();
/// Ship's own data: the lock, the policy, CMake files and templates.
fs::path share_folder();
/// SHIP_CACHE, or else `ship` in the XDG cache folder.
fs::path cache_folder();

/// A new private folder that is removed with its owner.
class ScratchFolder {
 public:
  explicit ScratchFolder(const fs::path& parent = fs::temp_directory_path());
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

/// Waits for, then holds, a lock between processes. The kernel frees it however its holder ends.
class FileLock {
 public:
  explicit FileLock(const fs::path& file);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

 private:
  int descriptor_;
};

/// A file's bytes without a copy, for files that may be large.
class MappedFile {
 public:
  explicit MappedFile(const fs::path& file);
  ~MappedFile();
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;

  std::string_view bytes() const { return {static_cast<const char*>(address_), size_}; }

 private:
  void* address_ = nullptr;
  std::size_t size_;
};

}  // namespace ship
