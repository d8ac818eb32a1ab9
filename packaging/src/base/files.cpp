#include "base/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <format>
#include <fstream>

#include "base/bundled_runtime.hpp"
#include "base/error.hpp"
#include "base/process.hpp"

namespace ship {
namespace {

Error system_failure(std::string_view action, const fs::path& file) {
  return Error("{}: cannot {} it: {}", file.string(), action, std::strerror(errno));
}

std::size_t size_to_read(const fs::path& file) {
  std::error_code failure;
  const std::size_t size = fs::file_size(file, failure);
  if (failure) {
    throw Error("{}: cannot read it: {}", file.string(), failure.message());
  }
  return size;
}

void make_parent(const fs::path& file) { fs::create_directories(fs::absolute(file).parent_path()); }

void make_folders_writable(const fs::path& path) {
  if (fs::is_directory(fs::symlink_status(path))) {
    fs::permissions(path, fs::perms::owner_all, fs::perm_options::add);
    for (const auto& entry : fs::directory_iterator(path)) {
      make_folders_writable(entry.path());
    }
  }
}

}  // namespace

std::string read_file(const fs::path& file) {
  std::string bytes(size_to_read(file), '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw system_failure("read", file);
  }
  return bytes;
}

void write_file(const fs::path& file, std::string_view bytes) {
  make_parent(file);
  const fs::path partial = file.parent_path() / std::format(".ship-partial-{}", gettid());
  std::FILE* stream = std::fopen(partial.c_str(), "wbe");
  if (stream == nullptr) {
    throw system_failure("write", file);
  }
  const bool written = bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, stream) == 1;
  if (std::fclose(stream) != 0 || !written || std::rename(partial.c_str(), file.c_str()) != 0) {
    const int cause = errno;
    fs::remove(partial);
    errno = cause;
    throw system_failure("write", file);
  }
}

bool holds(const fs::path& file, std::string_view bytes) {
  return fs::is_regular_file(file) && MappedFile(file).bytes() == bytes;
}

void write_if_changed(const fs::path& file, std::string_view bytes) {
  if (!holds(file, bytes)) {
    write_file(file, bytes);
  }
}

void copy_into_place(const fs::path& from, const fs::path& to) {
  if (fs::is_directory(from)) {
    fs::create_directories(to);
    for (const auto& entry : fs::directory_iterator(from)) {
      copy_into_place(entry.path(), to / entry.path().filename());
    }
    return;
  }
  make_parent(to);
  fs::remove(to);  // It may be a link, or read-only.
  fs::copy_file(from, to);
  fs::permissions(to, fs::perms::owner_write, fs::perm_options::add);
}

void remove_tree(const fs::path& path) {
  std::error_code failure;
  fs::remove_all(path, failure);
  if (failure) {
    make_folders_writable(path);
    fs::remove_all(path);
  }
}

void make_empty_folder(const fs::path& folder) {
  remove_tree(folder);
  fs::create_directories(folder);
}

Strings list_files(const fs::path& folder) {
  const std::size_t prefix = (folder / "").native().size();
  Strings files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_symlink() || !entry.is_directory()) {
      files.push_back(entry.path().native().substr(prefix));
    }
  }
  std::ranges::sort(files);
  return files;
}

fs::path this_program() {
  if (const auto runtime_directory = find_bundled_runtime_directory()) {
    return runtime_directory->parent_path().parent_path() / "bin/ship";
  }
  return fs::read_symlink("/proc/self/exe");
}

fs::path share_folder() {
  static const fs::path folder =
      fs::canonical(this_program().parent_path().parent_path() / "share/ship");
  return folder;
}

fs::path cache_folder() {
  const auto resolved = [](const fs::path& path) {
    thread_local std::map<std::string, fs::path> known;  // Every cache entry asks.
    fs::path& folder = known[fs::absolute(path)];
    if (folder.empty()) {
      folder = (fs::weakly_canonical(fs::absolute(path)) / "").parent_path();
    }
    return folder;
  };
  if (const auto chosen = environment_value("SHIP_CACHE")) {
    return resolved(*chosen);
  }
  if (const auto xdg = environment_value("XDG_CACHE_HOME")) {
    return resolved(fs::path(*xdg) / "ship");
  }
  if (const auto home = environment_value("HOME")) {
    return resolved(fs::path(*home) / ".cache/ship");
  }
  throw Error("there is no place for the cache: set SHIP_CACHE or HOME");
}

ScratchFolder::ScratchFolder(const fs::path& parent) {
  fs::create_directories(parent);
  std::string name = (fs::canonical(parent) / "ship-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) {
    throw system_failure("make a folder in", parent);
  }
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  try {
    remove_tree(path_);
  } catch (const fs::filesystem_error& error) {
    std::fprintf(stderr, "warning: %s\n", printable(error.what()).c_str());
  }
}

FileLock::FileLock(const fs::path& file) {
  make_parent(file);
  descriptor_ =
      open(file.c_str(), O_RDONLY | O_CLOEXEC | (fs::is_directory(file) ? 0 : O_CREAT), 0666);
  if (descriptor_ < 0 || flock(descriptor_, LOCK_EX) != 0) {
    throw system_failure("lock", file);
  }
}

FileLock::~FileLock() { close(descriptor_); }

MappedFile::MappedFile(const fs::path& file) : size_(size_to_read(file)) {
  if (size_ == 0) {
    return;
  }
  const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) {
    throw system_failure("read", file);
  }
  address_ = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, descriptor, 0);
  close(descriptor);
  if (address_ == MAP_FAILED) {
    throw system_failure("read", file);
  }
}

MappedFile::~MappedFile() {
  if (address_ != nullptr) {
    munmap(address_, size_);
  }
}

}  // namespace ship
