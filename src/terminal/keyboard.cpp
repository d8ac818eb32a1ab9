#include "terminal/keyboard.hpp"

#include "base/text.hpp"

namespace cliffhop::terminal {
namespace {

using app::Action;

// The first of these that the player has not bound. There are more than there can be bindings.
app::Key stop_key(const app::Settings& settings) {
  for (const char character : std::string_view("zeqvfbgtnhymukio")) {
    if (const app::Key key = *app::key_typing(character); !settings.action_of(key)) {
      return key;
    }
  }
  return *app::key_typing('p');
}

bool is_direction(std::optional<Action> action) {
  return action == Action::left || action == Action::right || action == Action::up ||
         action == Action::down;
}

}  // namespace

void Keyboard::handle(KeyEvent event) {
  const std::optional<Action> action = game_.settings().action_of(event.key);
  const bool is_steering = event.motion == Motion::typed && game_.is_playing();
  if (is_steering && is_direction(action)) {
    hold(direction_, event.key);
  } else if (is_steering && action == Action::jump) {
    jump_age_ = 0;
    hold(jump_, event.key);
  } else if (is_steering && event.key == stop_key(game_.settings())) {
    let_go();
  } else {
    if (event.motion != Motion::up) {
      game_.press(event.key);
    }
    if (event.motion != Motion::down) {
      game_.release(event.key);
    }
  }
  if (!game_.is_playing() || action == Action::restart) {
    let_go();
  }
}

void Keyboard::follow(const app::Effects& effects) {
  // Long enough for a jump that was asked for just before landing.
  constexpr sim::Ticks shortest_hold = 8;
  jump_age_ = std::min(jump_age_ + static_cast<sim::Ticks>(effects.ticks.size()), shortest_hold);
  if (jump_age_ == shortest_hold && game_.run().state().player.velocity.y >= 0) {
    hold(jump_, std::nullopt);
  }
  // Or the player would run from the checkpoint straight back into what sent them there.
  const bool is_back = std::ranges::any_of(
      effects.ticks, [](const sim::Events& events) { return events.has(sim::Effect::sent_back); });
  if (is_back || !game_.is_playing()) {
    let_go();
  }
}

void Keyboard::let_go() {
  hold(direction_, std::nullopt);
  hold(jump_, std::nullopt);
}

void Keyboard::hold(std::optional<app::Key>& held, std::optional<app::Key> key) {
  if (held && held != key) {
    game_.release(*held);
  }
  held = key;
  if (key) {
    game_.press(*key);
  }
}

std::string Keyboard::hint(bool has_releases) const {
  const app::Settings& settings = game_.settings();
  if (!game_.is_playing()) {
    return "";
  }
  if (!has_releases) {
    return join("A direction stays held until another, or ", app::control_name(stop_key(settings)),
                " to stop. Esc pauses.");
  }
  return join("Hold a direction to move. ",
              app::control_name(settings.keys.controls(Action::jump).front()),
              " jumps. Esc pauses.");
}

}  // namespace cliffhop::terminal
