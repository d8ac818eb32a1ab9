#pragma once

#include <stdexcept>
#include <string>

#include "base/text.hpp"

namespace cliffhop {

// A fault in the input or the machine, worded for the player: place, cause, remedy.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A file, and a line in it where one applies.
struct Place {
  std::string_view file;
  int line = 0;

  template <class... Parts>
  std::string say(const Parts&... parts) const {
    return join(file, line > 0 ? join(":", line) : "", ": ", parts...);
  }

  template <class... Parts>
  [[noreturn]] void fail(const Parts&... parts) const {
    throw Error(say(parts...));
  }
};

}  // namespace cliffhop
