#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "terminal/input.hpp"

namespace cliffhop::terminal {

// Turns what a terminal sends into keys and reports, however it is cut into pieces. It reads VT
// and xterm keys, and the kitty keyboard protocol, which ncurses does not.
class KeyDecoder {
 public:
  void feed(std::string_view bytes, std::vector<Input>& inputs);

  // Only a silence after it tells the Escape key from the start of a sequence.
  bool holds_escape() const { return pending_ == "\x1b"; }
  void settle_escape(std::vector<Input>& inputs);

  bool has_releases() const { return has_releases_; }
  void forget_releases() { has_releases_ = false; }

 private:
  void take(char byte, std::vector<Input>& inputs);
  void finish_sequence(std::string_view parameters, char last, std::vector<Input>& inputs);

  std::string pending_;
  bool has_releases_ = false;
};

}  // namespace cliffhop::terminal
