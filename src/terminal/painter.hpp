#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <string>

#include "terminal/canvas.hpp"

struct screen;  // ncurses's SCREEN.

namespace cliffhop::terminal {

// Has ncurses work out the bytes that turn one frame into the next. It never sees the terminal:
// it would wait on a slow one, and the game with it.
class Painter {
 public:
  Painter();

  bool has_unicode() const { return has_unicode_; }

  // Bytes that switch to a blank screen of our own, and back.
  std::string enter();
  std::string leave();
  static std::string leave_abruptly();  // Good in any state, for after a crash.

  std::string paint(const Canvas& canvas);

 private:
  struct Close {
    void operator()(std::FILE* file) const;
    void operator()(screen* curses) const;
  };

  void put(Spot spot, Cell cell) const;
  std::string take_output();

  std::unique_ptr<std::FILE, Close> output_;
  std::unique_ptr<screen, Close> screen_;
  bool has_unicode_ = false;
  short colours_ = 0;
  std::optional<Canvas> shown_;
};

}  // namespace cliffhop::terminal
