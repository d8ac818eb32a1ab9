#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <future>

#include "base/error.hpp"
#include "mock_host.hpp"

namespace ship {
namespace {

using namespace std::chrono_literals;

/// Calls `function` in a new thread, in which system calls newer than Linux 3.10 fail with ENOSYS.
template <typename Function>
auto call_on_old_kernel(Function function) {
  return std::async(std::launch::async,
                    [&] {
                      std::array<sock_filter, 6> filter{
                          {{BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)},
                           {BPF_JMP | BPF_JEQ | BPF_K, 3, 0, SYS_pidfd_open},
                           {BPF_JMP | BPF_JEQ | BPF_K, 2, 0, SYS_close_range},
                           {BPF_JMP | BPF_JEQ | BPF_K, 1, 0, SYS_memfd_create},
                           {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW},
                           {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | ENOSYS}}};
                      const sock_fprog program{filter.size(), filter.data()};
                      if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
                          prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0 ||
                          syscall(SYS_pidfd_open, getpid(), 0) >= 0) {
                        throw Error("cannot install the seccomp filter");
                      }
                      return function();
                    })
      .get();
}

}  // namespace

TEST_CASE("without pidfd_open, wait_for returns at the exit or at the timeout") {
  const auto start = std::chrono::steady_clock::now();
  const auto [exit_status, timeout_status] = call_on_old_kernel([] {
    Process exiting({{"sh", "-c", "sleep 0.1; exit 7"}}, Process::Output::captured);
    Process sleeping({{"sleep", "60"}}, Process::Output::captured);
    return std::pair(exiting.wait_for(60s), sleeping.wait_for(20ms));
  });
  CHECK(exit_status == 7);
  CHECK_FALSE(timeout_status);
  CHECK(std::chrono::steady_clock::now() - start < 30s);
}

TEST_CASE("without close_range and memfd_create, output is captured and no descriptor leaks") {
  const int descriptor = open("/dev/null", O_RDONLY);
  REQUIRE(descriptor >= 0);
  const std::string script = std::format("test -e /proc/self/fd/{} || echo closed", descriptor);
  CHECK(call_on_old_kernel([&] { return output_of({{"sh", "-c", script}}); }) == "closed\n");
  close(descriptor);
}

}  // namespace ship
