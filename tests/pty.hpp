#pragma once

#include <sys/types.h>
#include <vterm.h>

#include <functional>
#include <memory>

#include "support.hpp"

namespace cliffhop::test {

// The game on a pseudo-terminal of 80 x 24, whose other end behaves as an xterm.
class Pty {
 public:
  // `command` is for the shell, and its last program must take the shell's place with `exec`.
  Pty(const Scratch& scratch, std::string_view command);
  Pty(const Pty&) = delete;
  Pty& operator=(const Pty&) = delete;
  ~Pty();

  void type(std::string_view bytes) const;
  void resize(int columns, int rows);
  void send(int signal) const;
  void hang_up();
  void stop_output() const;

  // Reads until the condition holds. The test fails if it never does.
  void wait_until(const std::function<bool()>& condition);
  void see(std::string_view text);
  void read_for(double seconds);
  int wait_for_exit();
  void wait_for_stop();

  std::string screen() const;
  int column_of(std::string_view text) const;  // -1 if it is not on the screen.
  double cpu_seconds() const;

  // Line editing and echo, the first screen, a cursor, and no reports of keys or focus.
  bool is_restored() const;

  std::string received;
  bool offers_kitty = false;
  bool answers = true;
  std::string withheld;  // The answers that it has not given.

 private:
  void read_once();

  int master_ = -1;
  int slave_ = -1;
  pid_t game_ = 0;
  std::unique_ptr<VTerm, void (*)(VTerm*)> emulator_;
  std::size_t kitty_answers_ = 0;
};

int occurrences(std::string_view text, std::string_view part);

}  // namespace cliffhop::test
