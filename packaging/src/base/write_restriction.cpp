#include "base/write_restriction.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstring>
#include <future>

#include "base/error.hpp"
#include "base/file_descriptor.hpp"

namespace ship {
namespace {

// Version 1 forbids every rename between directories, which install rules need.
constexpr long min_landlock_version = 2;
constexpr long truncate_landlock_version = 3;
constexpr std::uint64_t truncate_access = 1U << 14;  // Debian 12's headers lack it.

long get_landlock_version() {
  return syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

int check_system_call(long result, std::string_view name) {
  if (result < 0) {
    throw Error("cannot restrict where a program writes: {}: {}", name, std::strerror(errno));
  }
  return static_cast<int>(result);
}

void restrict_this_thread(const std::vector<fs::path>& writable_paths) {
  const std::uint64_t file_access =
      LANDLOCK_ACCESS_FS_WRITE_FILE |
      (get_landlock_version() >= truncate_landlock_version ? truncate_access : 0);
  const std::uint64_t directory_access =
      file_access | LANDLOCK_ACCESS_FS_REMOVE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |
      LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |
      LANDLOCK_ACCESS_FS_MAKE_SOCK | LANDLOCK_ACCESS_FS_MAKE_FIFO | LANDLOCK_ACCESS_FS_MAKE_BLOCK |
      LANDLOCK_ACCESS_FS_MAKE_SYM | LANDLOCK_ACCESS_FS_REFER;
  const landlock_ruleset_attr attributes{.handled_access_fs = directory_access};
  const FileDescriptor ruleset(
      check_system_call(syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0),
                        "landlock_create_ruleset"));
  for (const fs::path& path : writable_paths) {
    const FileDescriptor parent(
        check_system_call(open(path.c_str(), O_PATH | O_CLOEXEC), "open " + path.string()));
    const landlock_path_beneath_attr rule{
        .allowed_access = fs::is_directory(path) ? directory_access : file_access,
        .parent_fd = parent.get()};
    check_system_call(
        syscall(SYS_landlock_add_rule, ruleset.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0),
        "landlock_add_rule");
  }
  check_system_call(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "prctl");
  check_system_call(syscall(SYS_landlock_restrict_self, ruleset.get(), 0),
                    "landlock_restrict_self");
}

}  // namespace

bool can_restrict_writes() { return get_landlock_version() >= min_landlock_version; }

// A restriction is permanent, and binds only the thread that asks and what that thread starts.
Outcome capture_with_write_restriction(const Command& command,
                                       const std::vector<fs::path>& writable_paths) {
  return std::async(std::launch::async,
                    [&] {
                      if (can_restrict_writes()) {
                        restrict_this_thread(writable_paths);
                      }
                      return capture(command);
                    })
      .get();
}

}  // namespace ship
