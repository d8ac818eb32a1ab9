#include "base/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <format>
#include <mutex>
#include <print>

#include "base/error.hpp"

namespace ship {
namespace {

std::vector<char*> pointers_to(Strings& strings) {
  std::vector<char*> pointers;
  for (auto& string : strings) {
    pointers.push_back(string.data());
  }
  pointers.push_back(nullptr);
  return pointers;
}

// A memory file, unlike a pipe, never fills up and needs no reader.
int new_memory_file() {
  int descriptor = memfd_create("output", MFD_CLOEXEC);
  if (descriptor < 0 && errno == ENOSYS) {  // Linux before 3.17.
    std::string name = fs::temp_directory_path() / "ship-output-XXXXXX";
    descriptor = mkostemp(name.data(), O_CLOEXEC);
    if (descriptor >= 0) {
      unlink(name.c_str());
    }
  }
  if (descriptor < 0 || fcntl(descriptor, F_SETFL, O_APPEND) != 0) {
    throw Error("cannot create a file for a program's output: {}", std::strerror(errno));
  }
  return descriptor;
}

/// Runs between fork and execve, so it must not allocate.
void mark_other_descriptors_close_on_exec() {
  constexpr int first_descriptor = STDERR_FILENO + 1;
  if (close_range(first_descriptor, ~0U, CLOSE_RANGE_CLOEXEC) == 0) {
    return;
  }
  // Linux before 5.11. The kernel allocates the lowest free descriptor, so ours are all below this.
  constexpr int descriptor_limit = 4096;
  for (int descriptor = first_descriptor; descriptor < descriptor_limit; ++descriptor) {
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);  // Fails only for one that is not open.
  }
}

/// Also true if waitid fails, as there is then nothing to wait for.
bool has_exited(pid_t process_id) {
  siginfo_t information{};
  return waitid(P_PID, static_cast<id_t>(process_id), &information, WEXITED | WNOHANG | WNOWAIT) !=
             0 ||
         information.si_pid != 0;
}

/// Leaves the process for waitpid to reap.
bool wait_until_exit(pid_t process_id, std::chrono::milliseconds timeout) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  // Linux before 5.3 has no pidfd_open. poll ignores a negative descriptor, and then only sleeps.
  pollfd exit_event{static_cast<int>(syscall(SYS_pidfd_open, process_id, 0)), POLLIN, 0};
  const std::chrono::milliseconds longest_poll = exit_event.fd < 0 ? 5ms : 1h;
  bool exited = has_exited(process_id);
  for (auto remaining = timeout; !exited && remaining > 0ms;
       remaining = std::chrono::ceil<std::chrono::milliseconds>(deadline -
                                                                std::chrono::steady_clock::now())) {
    poll(&exit_event, 1, static_cast<int>(std::min(remaining, longest_poll).count()));
    exited = has_exited(process_id);
  }
  if (exit_event.fd >= 0) {
    close(exit_event.fd);
  }
  return exited;
}

/// Until its execve, a child holds every file that any thread had open, and a program that is open
/// for writing cannot be run. So starts take turns, and each waits for that moment.
class StartInProgress {
 public:
  StartInProgress() {
    if (pipe2(ends_.data(), O_CLOEXEC) != 0) {
      throw Error("cannot start a program: {}", std::strerror(errno));
    }
  }
  ~StartInProgress() {
    close(ends_[1]);
    for (char nothing = 0; read(ends_[0], &nothing, 1) < 0 && errno == EINTR;) {
    }
    close(ends_[0]);
  }
  StartInProgress(const StartInProgress&) = delete;
  StartInProgress& operator=(const StartInProgress&) = delete;

 private:
  static inline std::mutex turns;
  std::scoped_lock<std::mutex> turn_{turns};
  std::array<int, 2> ends_{};
};

std::string contents_of(int descriptor) {
  return descriptor < 0 ? "" : read_file(std::format("/proc/self/fd/{}", descriptor));
}

}  // namespace

Environment current_environment() {
  Environment environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const auto equals = text.find('=');
    environment.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  return environment;
}

std::optional<std::string> environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr || *value == '\0' ? std::nullopt : std::optional<std::string>(value);
}

std::optional<fs::path> find_program(std::string_view name) {
  if (name.contains("/")) {
    return fs::path(name);
  }
  for (const auto& folder : split(environment_value("PATH").value_or("/usr/bin"), ":")) {
    fs::path candidate = fs::absolute(folder) / name;
    if (access(candidate.c_str(), X_OK) == 0 && !fs::is_directory(candidate)) {
      return candidate;
    }
  }
  return std::nullopt;
}

Process::Process(const Command& command, Output output) {
  const auto program = find_program(command.arguments.at(0));
  if (!program) {
    throw Error("{} is not installed; `ship doctor` lists what this machine lacks",
                command.arguments[0]);
  }
  Strings arguments = command.arguments;
  Strings variables;
  for (const auto& [name, value] : command.environment.value_or(current_environment())) {
    variables.push_back(name + "=" + value);
  }
  const auto argument_pointers = pointers_to(arguments);
  const auto variable_pointers = pointers_to(variables);
  const std::string complaint = std::format("cannot start {}", printable(program->string()));
  if (output == Output::captured) {
    output_ = new_memory_file();
    errors_ = new_memory_file();
  }

  std::fflush(nullptr);
  const StartInProgress start;
  id_ = fork();
  if (id_ < 0) {
    throw Error("{}: {}", complaint, std::strerror(errno));
  }
  if (id_ == 0) {
    std::signal(SIGTERM, SIG_DFL);  // Our handler would live on until execve.
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (output == Output::captured) {
      setpgid(0, 0);
      dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
      dup2(output_, STDOUT_FILENO);
      dup2(errors_, STDERR_FILENO);
      mark_other_descriptors_close_on_exec();
    }
    if (command.folder.empty() || chdir(command.folder.c_str()) == 0) {
      execve(program->c_str(), argument_pointers.data(), variable_pointers.data());
    }
    std::perror(complaint.c_str());
    _exit(127);
  }
}

Process::~Process() {
  send(SIGTERM);
  if (!wait_for(std::chrono::seconds(2))) {
    send(SIGKILL);
    wait();
  }
  for (const int descriptor : {output_, errors_}) {
    if (descriptor >= 0) {
      close(descriptor);
    }
  }
}

std::optional<int> Process::wait_for(std::chrono::milliseconds limit) {
  if (!status_ && wait_until_exit(id_, limit)) {
    wait();
  }
  return status_;
}

int Process::wait() {
  if (!status_) {
    int raw = 0;
    while (waitpid(id_, &raw, 0) < 0 && errno == EINTR) {
    }
    status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
  }
  return *status_;
}

void Process::send(int signal) const {
  if (!status_) {
    kill(output_ < 0 ? id_ : -id_, signal);
  }
}

std::string Process::output() const { return contents_of(output_); }
std::string Process::errors() const { return contents_of(errors_); }

Outcome capture(const Command& command) {
  Process process(command, Process::Output::captured);
  const int status = process.wait();
  return {status, process.output(), process.errors()};
}

std::string output_of(const Command& command) {
  Outcome outcome = capture(command);
  if (outcome.status != 0) {
    throw Error("{} failed with status {}:\n{}", command.arguments[0], outcome.status,
                trim(outcome.errors.empty() ? outcome.output : outcome.errors));
  }
  return std::move(outcome.output);
}

void run(const Command& command) {
  std::string line = "$";
  for (const auto& argument : command.arguments) {
    line += " " + shell_quoted(argument);
  }
  std::println("{}", printable(line));
  if (const int status = Process(command, Process::Output::shared).wait(); status != 0) {
    throw Error("{} failed with status {}", command.arguments[0], status);
  }
}

}  // namespace ship
