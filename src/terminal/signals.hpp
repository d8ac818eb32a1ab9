#pragma once

#include <termios.h>

#include <csignal>
#include <string>
#include <utility>
#include <vector>

namespace cliffhop::terminal {

// Notes the signals that concern a terminal, for the loop to act on. One at a time may exist.
class Signals {
 public:
  Signals();
  Signals(const Signals&) = delete;
  Signals& operator=(const Signals&) = delete;
  ~Signals();

  // Whether it has arrived since the last call.
  static bool take(int signal);

  // What to put back if the program crashes.
  static void on_crash(const termios& mode, std::string_view bytes);

  // Stops until the shell resumes the program. Ctrl-Z stops its whole job, as the terminal would.
  static void stop(bool whole_job);

 private:
  std::vector<std::pair<int, struct sigaction>> former_;
};

}  // namespace cliffhop::terminal
