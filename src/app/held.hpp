#pragma once

#include "app/settings.hpp"
#include "sim/tick.hpp"

namespace cliffhop::app {

// The keys and buttons that are down.
class Held {
 public:
  // False if it was down already.
  bool press(Control control);
  void release(Control control);

  // A press that a menu has used up: it does nothing in the world until it is pressed again.
  void spend(Control control);

  // What is held, and what was pressed since the last call, however briefly.
  sim::Input take_input(const Settings& settings, sim::Input input);
  void forget_taps() { tapped_.clear(); }

  // Makes a held control give `command` again and again, after a pause.
  void repeat(Control control, MenuCommand command);
  void stop_repeating() { repeat_.reset(); }
  bool is_repeating() const { return repeat_.has_value(); }
  std::optional<MenuCommand> tick_repeat();

 private:
  struct Repeat {
    Control control;
    MenuCommand command;
    sim::Ticks wait;
  };

  std::vector<Control> down_;
  std::vector<Control> tapped_;
  std::vector<Control> spent_;
  std::optional<Repeat> repeat_;
};

}  // namespace cliffhop::app
