#include <dirent.h>
#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <memory>

#include "base/os.hpp"

namespace cliffhop::os {

std::optional<FileStatus> status(const std::string& path) {
  struct stat info{};
  if (stat(path.c_str(), &info) != 0) {
    return std::nullopt;
  }
  return FileStatus{S_ISDIR(info.st_mode), !S_ISDIR(info.st_mode) && !S_ISREG(info.st_mode),
                    static_cast<std::uint64_t>(info.st_size),
                    std::int64_t{info.st_mtim.tv_sec} * 1'000'000 + info.st_mtim.tv_nsec / 1000};
}

std::vector<std::string> list_folder(const std::string& path) {
  std::vector<std::string> names;
  if (DIR* const folder = opendir(path.c_str())) {
    const std::unique_ptr<DIR, int (*)(DIR*)> owner(folder, closedir);
    while (const dirent* const entry = readdir(folder)) {
      names.emplace_back(entry->d_name);
    }
  }
  return names;
}

std::string real_path(const std::string& path) {
  const std::unique_ptr<char, void (*)(void*)> real(realpath(path.c_str(), nullptr), std::free);
  return real ? real.get() : path;
}

std::string program_path() {
  // Unlike /proc/self/exe, this is also right in a sandbox that has no /proc.
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return real_path(reinterpret_cast<const char*>(getauxval(AT_EXECFN)));
}

std::FILE* open(const std::string& path, const char* mode) {
  return std::fopen(path.c_str(), mode);
}

bool flush_to_disk(std::FILE* file) { return std::fflush(file) == 0 && fsync(fileno(file)) == 0; }

bool replace(const std::string& from, const std::string& to) {
  return std::rename(from.c_str(), to.c_str()) == 0;
}

void remove(const std::string& path) { unlink(path.c_str()); }

void make_folder(const std::string& path) { mkdir(path.c_str(), 0777); }

int process_id() { return getpid(); }

FolderLock::FolderLock(const std::string& folder)
    : descriptor_(::open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ >= 0) {
    flock(descriptor_, LOCK_EX);
  }
}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) {
    close(descriptor_);
  }
}

bool print(Stream stream, std::string_view text) {
  std::FILE* const file = stream == Stream::output ? stdout : stderr;
  return std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0;
}

bool has_console() {
  if (isatty(STDIN_FILENO) != 0 || isatty(STDERR_FILENO) != 0) {
    return true;
  }
  // A pipe or a file was set up by someone who reads it. Desktops hand their programs /dev/null,
  // the journal's socket or the session's log.
  struct stat info{};
  return fstat(STDERR_FILENO, &info) == 0 && (S_ISFIFO(info.st_mode) || S_ISREG(info.st_mode)) &&
         !real_path("/proc/self/fd/2").ends_with("/.xsession-errors");
}

}  // namespace cliffhop::os
