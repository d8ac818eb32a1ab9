#include "prove/terminal.hpp"

#include <fcntl.h>
#include <pty.h>
#include <unistd.h>
#include <vterm.h>

#include <array>
#include <cstring>
#include <format>
#include <memory>

#include "prove/host.hpp"
#include "prove/terminal_step.hpp"

namespace ship {
namespace {

/// A pseudo-terminal, and the screen that an xterm would make of what is written to it.
class PseudoTerminal {
 public:
  PseudoTerminal()
      : our_end_(posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)),
        emulator_(vterm_new(rows, columns), vterm_free),
        screen_(vterm_obtain_screen(emulator_.get())) {
    const winsize size{rows, columns, 0, 0};
    if (our_end_ < 0 || unlockpt(our_end_) != 0 || ioctl(our_end_, TIOCSWINSZ, &size) != 0) {
      throw CannotRun("this host has no pseudo-terminals ({})", std::strerror(errno));
    }
    vterm_set_utf8(emulator_.get(), 1);
    vterm_screen_enable_altscreen(screen_, 1);
    vterm_screen_reset(screen_, 1);
    vterm_output_set_callback(
        emulator_.get(),
        [](const char* answer, std::size_t length, void* self) {
          static_cast<PseudoTerminal*>(self)->type({answer, length});
        },
        this);
  }
  ~PseudoTerminal() { close(our_end_); }
  PseudoTerminal(const PseudoTerminal&) = delete;
  PseudoTerminal& operator=(const PseudoTerminal&) = delete;

  fs::path path() const {
    std::array<char, 64> name{};
    ptsname_r(our_end_, name.data(), name.size());
    return name.data();
  }

  /// A game that has stopped reading fails its next `expect`.
  void type(std::string_view keys) const {
    [[maybe_unused]] const ssize_t count = write(our_end_, keys.data(), keys.size());
  }

  std::string screen() {
    std::array<char, 65536> bytes{};
    if (const ssize_t count = read(our_end_, bytes.data(), bytes.size()); count > 0) {
      vterm_input_write(emulator_.get(), bytes.data(), static_cast<std::size_t>(count));
    }
    return {bytes.data(),
            vterm_screen_get_text(screen_, bytes.data(), bytes.size(), {0, rows, 0, columns})};
  }

 private:
  static constexpr int rows = 24;
  static constexpr int columns = 80;

  int our_end_;
  std::unique_ptr<VTerm, void (*)(VTerm*)> emulator_;
  VTermScreen* screen_;
};

Failure take_terminal_steps(const Game& game, Launch& launch, PseudoTerminal& terminal) {
  for (const std::string& text : game.manifest.terminal.steps) {
    const TerminalStep step = parse_terminal_step(text);
    if (step.types) {
      terminal.type(step.text);
    } else if (!poll_until(launch.process(), game.limits.patience,
                           [&] { return terminal.screen().contains(step.text); })) {
      return launch.process().wait_for({})
                 ? launch.ending()
                 : std::format("the screen did not show \"{}\" within {}", step.text,
                               in_seconds(game.limits.patience));
    }
  }
  poll_until(launch.process(), game.limits.moment, [&] {
    terminal.screen();
    return false;
  });
  return launch.process().wait_for({}).value_or(0) == 0 ? Failure() : launch.ending();
}

}  // namespace

TerminalStep parse_terminal_step(std::string_view step) {
  for (const std::string_view verb : {"type ", "expect "}) {
    if (step.starts_with(verb) && step.size() > verb.size()) {
      return {verb == "type ", std::string(step.substr(verb.size()))};
    }
  }
  throw Error("\"{}\" is no terminal step; the forms are: type TEXT, expect TEXT", step);
}

Failure run_in_terminal(const Game& game, Setting setting) {
  PseudoTerminal terminal;
  setting.arguments = game.manifest.terminal.arguments;
  setting.variables = {{"TERM", "xterm-256color"}};
  setting.terminal = terminal.path();
  Launch launch(game, setting);
  Failure failure = take_terminal_steps(game, launch, terminal);
  launch.keep_log();
  write_file(game.evidence_file(std::format("-{}.txt", setting.name)), terminal.screen() + "\n");
  return failure;
}

}  // namespace ship
