#include "terminal/signals.hpp"

#include <unistd.h>

#include <array>
#include <atomic>

namespace cliffhop::terminal {
namespace {

std::array<std::atomic<bool>, NSIG> arrived;

struct Rescue {
  termios mode{};
  std::array<char, 256> bytes{};
  std::atomic<std::size_t> size = 0;
} rescue;

void note_signal(int signal) { arrived.at(static_cast<std::size_t>(signal)) = true; }

void rescue_terminal(int signal) {
  if (rescue.size > 0) {
    tcsetattr(STDIN_FILENO, TCSANOW, &rescue.mode);
    [[maybe_unused]] const ssize_t count = write(STDOUT_FILENO, rescue.bytes.data(), rescue.size);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

struct sigaction handle_with(int signal, void (*handler)(int)) {
  struct sigaction action{};
  struct sigaction former{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;  // A save must not be cut short. poll() returns all the same.
  sigaction(signal, &action, &former);
  return former;
}

}  // namespace

Signals::Signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH}) {
    former_.emplace_back(signal, handle_with(signal, note_signal));
  }
  for (const int signal : {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL}) {
    former_.emplace_back(signal, handle_with(signal, rescue_terminal));
  }
}

Signals::~Signals() {
  for (const auto& [signal, action] : former_) {
    // A closing terminal and its shell each send a hang-up; the second must not cut a save short.
    if (signal != SIGHUP) {
      sigaction(signal, &action, nullptr);
    }
  }
}

bool Signals::take(int signal) {
  return arrived.at(static_cast<std::size_t>(signal)).exchange(false);
}

void Signals::on_crash(const termios& mode, std::string_view bytes) {
  rescue.mode = mode;
  rescue.size = bytes.copy(rescue.bytes.data(), rescue.bytes.size());
}

void Signals::stop(bool whole_job) {
  handle_with(SIGTSTP, SIG_DFL);
  kill(whole_job ? 0 : getpid(), SIGTSTP);
  handle_with(SIGTSTP, note_signal);
  take(SIGCONT);
}

}  // namespace cliffhop::terminal
