#include "prove/host.hpp"

#include <sched.h>
#include <sys/mount.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <format>

#include "prove/sandbox.hpp"

namespace ship {
namespace {

constexpr std::string_view no_32_bit_support =
    "this host's kernel runs no 32-bit programs, so they are only audited";

/// Calls `probe` in a child process created with the clone(2) `flags`. Returns the errno value of
/// clone or of `probe`; 0 on success.
int run_kernel_probe(unsigned long flags, int (*probe)()) {
  // With CLONE_FILES the child keeps no file open that another thread has closed and will execute.
  const auto child = static_cast<pid_t>(
      syscall(SYS_clone, flags | CLONE_FILES | SIGCHLD, nullptr, nullptr, nullptr, nullptr));
  if (child < 0) {
    return errno;
  }
  if (child == 0) {
    _exit(probe());
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) {
      return errno;
    }
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : ENOSYS;
}

/// AppArmor and container runtimes may allow the namespaces but refuse these mounts.
int probe_mounts() {
  const bool mounted =
      mount(nullptr, "/", nullptr, MS_SLAVE | MS_REC, nullptr) == 0 &&
      mount("proc", "/proc", "proc", MS_NOSUID | MS_NOEXEC | MS_NODEV, nullptr) == 0;
  return mounted ? 0 : errno;
}

/// Without IA-32 emulation, the 32-bit system call instruction raises SIGSEGV.
int probe_32_bit_system_call() {
  std::signal(SIGSEGV, [](int) { _exit(ENOSYS); });
  constexpr int getpid_i386 = 20;
  int result = getpid_i386;
  asm volatile("int $0x80" : "+a"(result) : : "r8", "r9", "r10", "r11", "memory");
  return result > 0 ? 0 : ENOSYS;
}

}  // namespace

bool kernel_runs_programs(const Target& target) {
  return target.bits == 64 || run_kernel_probe(0, probe_32_bit_system_call) == 0;
}

void require_program_support(const Target& target) {
  if (!kernel_runs_programs(target)) {
    throw CannotRun("{}", no_32_bit_support);
  }
}

std::string describe_missing_sandbox(const Target& target, std::string_view cause) {
  return std::format(
      "this host allows no sandbox, which needs user namespaces ({}), so programs run with the "
      "network in reach{}",
      cause, target.is_linux() ? ", and not on an old glibc" : "");
}

Strings host_limits(const Target& target) {
  Strings limits;
  if (!kernel_runs_programs(target)) {
    limits.emplace_back(no_32_bit_support);
  }
  // As in bubblewrap, root needs no user namespace.
  constexpr unsigned long namespaces = CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET;
  const int error = run_kernel_probe(namespaces | CLONE_NEWUSER, probe_mounts);
  if (error != 0 && run_kernel_probe(namespaces, probe_mounts) != 0 && !find_host_bubblewrap()) {
    limits.push_back(describe_missing_sandbox(target, std::strerror(error)));
  }
  return limits;
}

}  // namespace ship
