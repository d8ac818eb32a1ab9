// Game: what keys and buttons do.
#include "app/game.hpp"
#include "base/text.hpp"

namespace cliffhop::app {

void Game::press(Control control) {
  if (!held_.press(control)) {
    return;
  }
  uses_gamepad_ = std::holds_alternative<Button>(control);
  if (rebind_ticks_ > 0) {
    held_.spend(control);
    rebind(control);
  } else if (control == Control(Key::f1)) {
    shows_hitboxes_ = !shows_hitboxes_;
  } else if (control == Control(Key::f11)) {
    toggle_full_screen();
  } else if (menu_ || is_watching_) {
    press_in_menu(control);
    held_.forget_taps();
  } else {
    press_in_world(control);
  }
  refresh();
}

void Game::release(Control control) { held_.release(control); }

void Game::press_in_world(Control control) {
  const auto action = settings_.action_of(control);
  if (control == Control(Key::escape) || control == Control(Button::start)) {
    command(MenuCommand::back);
  } else if (action == Action::restart && !run().is_replay()) {
    start_over();
  } else if (action == Action::camera) {
    change(Item::camera, 1);
    notify(join("Camera: ", camera_name(settings_.camera)));
  } else if (result_ && menu_command(control, {}) == MenuCommand::confirm && !action) {
    pause();
  }
}

void Game::press_in_menu(Control control) {
  const auto action = settings_.action_of(control);
  auto wanted = menu_command(control, action);
  if (control == Control(Button::start) && is_on(Screen::pause)) {
    wanted = MenuCommand::back;
  }
  if (wanted == MenuCommand::confirm || wanted == MenuCommand::back) {
    held_.spend(control);
    held_.stop_repeating();
  } else if (wanted) {
    held_.repeat(control, *wanted);
  }
  if (wanted) {
    command(*wanted);
  } else if (action == Action::restart && !run().is_replay() &&
             (is_on(Screen::results) || is_on(Screen::pause))) {
    start_over();
  }
}

// Anything that cannot be bound cancels, so each device can get out of the other's screen.
void Game::rebind(Control control) {
  const bool is_key = std::holds_alternative<Key>(control);
  if (!is_key && std::get<Button>(control) >= Button::stick_up) {
    return;  // Too easily nudged.
  }
  rebind_ticks_ = 0;
  if (is_reserved(control) || is_key != is_on(Screen::keys)) {
    return sound(MenuSound::back);
  }
  Settings settings = settings_;
  (is_key ? settings.keys : settings.buttons)
      .bind(static_cast<Action>(pages_.back().selected), control);
  change_settings(settings);
  sound(MenuSound::confirm);
}

void Game::point_at(std::size_t row) {
  if (menu_ && !menu_->awaits_control && row != menu_->selected && row < menu_->rows.size()) {
    pages_.back().selected = row;
    sound(MenuSound::move);
    refresh();
  }
}

void Game::click(int step) {
  if (menu_) {
    const bool steps_back = step < 0 && menu_->rows[menu_->selected].has_steps();
    command(steps_back ? MenuCommand::left : MenuCommand::confirm);
  }
}

void Game::scroll(bool upward) {
  if (menu_ && menu_->rows[menu_->selected].has_steps()) {
    command(upward ? MenuCommand::right : MenuCommand::left);
  } else {
    command(upward ? MenuCommand::up : MenuCommand::down);
  }
}

void Game::toggle_full_screen() {
  if (has_window_) {
    change(Item::full_screen, 1);
    refresh();
  }
}

void Game::lose_focus() {
  held_ = {};
  rebind_ticks_ = 0;
  if (is_playing()) {
    pause();
  }
  refresh();
}

void Game::set_key_names(KeyNames names) {
  key_names_ = std::move(names);
  refresh();
}

void Game::set_windowless() {
  has_window_ = false;
  refresh();
}

void Game::change_settings(const Settings& settings) {
  if (settings != settings_) {
    profile_.change_settings(std::exchange(settings_, settings), settings);
  }
}

std::string Game::controls_hint() const {
  const Bindings& bindings = uses_gamepad_ ? settings_.buttons : settings_.keys;
  const auto first = [&](Action action) {
    return name_controls(std::span(bindings.controls(action)).first(1), key_names_);
  };
  const bool can_fire = run().world().rules == sim::Rules::adventure;
  return join(uses_gamepad_ ? "The stick runs"
                            : join(first(Action::left), " and ", first(Action::right), " run"),
              ", ", first(Action::jump), " jumps, ",
              can_fire ? first(Action::fire) + " fires, " : "", first(Action::restart),
              " restarts, ", uses_gamepad_ ? "Start" : "Esc", " pauses");
}

}  // namespace cliffhop::app
