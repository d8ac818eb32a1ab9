#include "pty.hpp"

#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <ctime>
#include <utility>

namespace cliffhop::test {

int occurrences(std::string_view text, std::string_view part) {
  int count = 0;
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
    ++count;
  }
  return count;
}

Pty::Pty(const Scratch& scratch, std::string_view command)
    : emulator_(vterm_new(24, 80), vterm_free) {
  vterm_set_utf8(emulator_.get(), 1);
  vterm_screen_enable_altscreen(vterm_obtain_screen(emulator_.get()), 1);
  vterm_screen_reset(vterm_obtain_screen(emulator_.get()), 1);
  const winsize size{24, 80, 0, 0};
  REQUIRE(openpty(&master_, &slave_, nullptr, nullptr, &size) == 0);
  const std::string script =
      join(scratch.enter(), " || exit; unset NO_COLOR; export TERM=xterm-256color LC_ALL=C.UTF-8; ",
           command);
  game_ = fork();
  if (game_ == 0) {
    setpgid(0, 0);  // A job of its own, which a suspend may stop.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
      dup2(slave_, stream);
    }
    close(master_);
    execl("/bin/sh", "sh", "-c", script.c_str(), nullptr);
    _exit(127);
  }
}

Pty::~Pty() {
  if (game_ > 0) {
    send(SIGKILL);
    waitpid(game_, nullptr, 0);
  }
  close(master_);
  close(slave_);
}

void Pty::type(std::string_view bytes) const {
  REQUIRE(write(master_, bytes.data(), bytes.size()) == std::ssize(bytes));
}

void Pty::resize(int columns, int rows) {
  const winsize size{static_cast<unsigned short>(rows), static_cast<unsigned short>(columns), 0, 0};
  vterm_set_size(emulator_.get(), rows, columns);
  ioctl(master_, TIOCSWINSZ, &size);
  send(SIGWINCH);
}

void Pty::send(int signal) const { kill(game_, signal); }

void Pty::hang_up() { close(std::exchange(master_, -1)); }

void Pty::stop_output() const { tcflow(slave_, TCOOFF); }

void Pty::read_once() {
  pollfd end{master_, POLLIN, 0};
  std::array<char, 4096> bytes{};
  const ssize_t count = poll(&end, 1, 10) > 0 ? read(master_, bytes.data(), bytes.size()) : 0;
  const auto size = static_cast<std::size_t>(std::max<ssize_t>(count, 0));
  received.append(bytes.data(), size);
  vterm_input_write(emulator_.get(), bytes.data(), size);

  if (const auto asked = received.find("\x1b[?u", kitty_answers_);
      offers_kitty && asked != std::string::npos) {
    kitty_answers_ = asked + 1;
    const std::string_view before = std::string_view(received).substr(0, asked);
    type(occurrences(before, "\x1b[>15u") > occurrences(before, "\x1b[<u") ? "\x1b[?15u"
                                                                           : "\x1b[?0u");
  }
  withheld.append(bytes.data(), vterm_output_read(emulator_.get(), bytes.data(), bytes.size()));
  if (answers && !withheld.empty()) {
    type(std::exchange(withheld, {}));
  }
}

void Pty::wait_until(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(40);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) {
      FAIL("waited in vain; the screen is\n" << screen());
    }
    read_once();
  }
}

void Pty::see(std::string_view text) {
  CAPTURE(text);
  wait_until([&] { return column_of(text) >= 0; });
}

void Pty::read_for(double seconds) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
  while (std::chrono::steady_clock::now() < end) {
    read_once();
  }
}

int Pty::wait_for_exit() {
  int status = 0;
  wait_until([&] { return waitpid(game_, &status, WNOHANG) == game_; });
  game_ = 0;
  read_for(0.03);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void Pty::wait_for_stop() {
  int status = 0;
  wait_until([&] { return waitpid(game_, &status, WNOHANG | WUNTRACED) == game_; });
  REQUIRE(WIFSTOPPED(status));
  read_for(0.03);
}

std::string Pty::screen() const {
  VTermRect all{};
  vterm_get_size(emulator_.get(), &all.end_row, &all.end_col);
  std::string text(65536, '\0');
  text.resize(
      vterm_screen_get_text(vterm_obtain_screen(emulator_.get()), text.data(), text.size(), all));
  return text;
}

int Pty::column_of(std::string_view text) const {
  const std::string shown = screen();
  for (Lines lines(shown); const auto line = lines.next();) {
    if (const std::size_t at = line->find(text); at != std::string_view::npos) {
      return static_cast<int>(code_points(line->substr(0, at)).size());
    }
  }
  return -1;
}

double Pty::cpu_seconds() const {
  clockid_t clock{};
  timespec used{};
  REQUIRE(clock_getcpuclockid(game_, &clock) == 0);
  clock_gettime(clock, &used);
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

bool Pty::is_restored() const {
  termios mode{};
  tcgetattr(slave_, &mode);
  const auto undoes = [&](std::string_view on, std::string_view off) {
    const std::size_t last_on = received.rfind(on);
    return last_on == std::string::npos || received.find(off, last_on) != std::string::npos;
  };
  constexpr tcflag_t cooked = ICANON | ECHO | ISIG;
  return (mode.c_lflag & cooked) == cooked && (mode.c_oflag & OPOST) != 0 &&
         undoes("\x1b[?1049h", "\x1b[?1049l") && undoes("\x1b[?25l", "\x1b[?25h") &&
         undoes("\x1b[?1004h", "\x1b[?1004l") && undoes("\x1b[>15u", "\x1b[<u");
}

}  // namespace cliffhop::test
