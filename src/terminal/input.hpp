#pragma once

#include <variant>

#include "app/controls.hpp"

namespace cliffhop::terminal {

enum class Motion {
  down,
  up,
  typed,  // Down, from a terminal that will never say when it comes up.
};

struct KeyEvent {
  app::Key key;
  Motion motion;
  bool operator==(const KeyEvent&) const = default;
};

enum class Report {
  quit,
  suspend,
  repaint,
  focus_lost,
  answer,           // To the question that tells how far the terminal has read.
  offers_releases,  // It knows the kitty keyboard protocol.
  sends_releases,   // And has switched it on.
};

using Input = std::variant<KeyEvent, Report>;

}  // namespace cliffhop::terminal
