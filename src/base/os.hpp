#pragma once

#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// All that differs between Linux and Windows. Paths are UTF-8. std::filesystem would do some of
// this, but it links the whole of <locale> into the program.
namespace cliffhop::os {

struct FileStatus {
  bool is_folder = false;
  bool is_device = false;  // Or a pipe.
  std::uint64_t size = 0;
  std::int64_t modified = 0;
  bool operator==(const FileStatus&) const = default;
};

std::optional<FileStatus> status(const std::string& path);
std::vector<std::string> list_folder(const std::string& path);

// `path` made absolute, with links resolved where it exists.
std::string real_path(const std::string& path);
std::string program_path();

// These report failure as the C library does, through errno.
std::FILE* open(const std::string& path, const char* mode);
bool flush_to_disk(std::FILE* file);
bool replace(const std::string& from, const std::string& to);
void remove(const std::string& path);
void make_folder(const std::string& path);

int process_id();

// Makes other processes that lock the same folder wait, until it is destroyed or its process dies.
// With no folder, or where the file system has no locks, it does nothing.
class FolderLock {
 public:
  explicit FolderLock(const std::string& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_;
};

enum class Stream { output, errors };

// Writes the bytes unchanged; false if they could not be written.
bool print(Stream stream, std::string_view text);

// False when nobody would see what is printed, as after a start from a file manager.
bool has_console();

}  // namespace cliffhop::os
