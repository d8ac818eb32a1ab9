#include "app/held.hpp"

#include <algorithm>

namespace cliffhop::app {

bool Held::press(Control control) {
  if (std::ranges::contains(down_, control) || std::ranges::contains(spent_, control)) {
    return false;
  }
  down_.push_back(control);
  tapped_.push_back(control);
  return true;
}

void Held::release(Control control) {
  std::erase(down_, control);
  std::erase(spent_, control);
  if (repeat_ && repeat_->control == control) {
    repeat_.reset();
  }
}

void Held::spend(Control control) {
  std::erase(down_, control);
  spent_.push_back(control);
}

sim::Input Held::take_input(const Settings& settings, sim::Input input) {
  tapped_.append_range(down_);
  for (const Control control : tapped_) {
    const auto action = settings.action_of(control);
    input.left |= action == Action::left;
    input.right |= action == Action::right;
    input.up |= action == Action::up;
    input.down |= action == Action::down;
    input.jump |= action == Action::jump;
    input.fire |= action == Action::fire;
  }
  tapped_.clear();
  return input;
}

void Held::repeat(Control control, MenuCommand command) {
  constexpr sim::Ticks first_wait = 20;
  repeat_ = {control, command, first_wait};
}

std::optional<MenuCommand> Held::tick_repeat() {
  if (!repeat_ || --repeat_->wait > 0) {
    return std::nullopt;
  }
  constexpr sim::Ticks later_wait = 5;
  repeat_->wait = later_wait;
  return repeat_->command;
}

}  // namespace cliffhop::app
