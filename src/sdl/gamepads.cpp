#include "sdl/gamepads.hpp"

#include <array>
#include <utility>

namespace cliffhop::sdl {
namespace {

static_assert(std::to_underlying(app::Button::touchpad) == SDL_CONTROLLER_BUTTON_TOUCHPAD);

// Half of an axis, as a button.
struct HalfAxis {
  SDL_GameControllerAxis axis;
  int sign;
  int threshold;
  app::Button button;
};

// Up and down take a firmer push, or running would aim up and catch ladders.
constexpr auto half_axes = std::to_array<HalfAxis>({
    {SDL_CONTROLLER_AXIS_LEFTX, -1, 12000, app::Button::stick_left},
    {SDL_CONTROLLER_AXIS_LEFTX, 1, 12000, app::Button::stick_right},
    {SDL_CONTROLLER_AXIS_LEFTY, -1, 18000, app::Button::stick_up},
    {SDL_CONTROLLER_AXIS_LEFTY, 1, 18000, app::Button::stick_down},
    {SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1, 18000, app::Button::left_trigger},
    {SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1, 18000, app::Button::right_trigger},
});

SDL_JoystickID id_of(const Gamepad& gamepad) {
  return SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(gamepad.get()));
}

}  // namespace

void Gamepads::handle(const SDL_Event& event, app::Game& game) {
  if (event.type == SDL_CONTROLLERDEVICEADDED) {
    Gamepad gamepad(SDL_GameControllerOpen(event.cdevice.which));
    if (gamepad && pad_with(id_of(gamepad)) == nullptr) {
      gamepads_.push_back({std::move(gamepad), {}});
    }
  } else if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
    unplug(event.cdevice.which, game);
  } else if (event.type == SDL_CONTROLLERAXISMOTION) {
    if (Pad* const pad = pad_with(event.caxis.which)) {
      move_axis(*pad, event.caxis, game);
    }
  } else if (event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP) {
    Pad* const pad = pad_with(event.cbutton.which);
    if (pad != nullptr && event.cbutton.button <= SDL_CONTROLLER_BUTTON_TOUCHPAD) {
      set(*pad, static_cast<app::Button>(event.cbutton.button), event.cbutton.state != 0, game);
    }
  }
}

void Gamepads::poll(app::Game& game) {
  for (SDL_Event event; subsystem_.started() && SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_QUIT) {
      game.quit();
    }
    handle(event, game);
  }
}

Gamepads::Pad* Gamepads::pad_with(SDL_JoystickID id) {
  const auto found =
      std::ranges::find(gamepads_, id, [](const Pad& pad) { return id_of(pad.handle); });
  return found == gamepads_.end() ? nullptr : &*found;
}

void Gamepads::set(Pad& pad, app::Button button, bool is_down, app::Game& game) {
  const bool was_down = std::erase(pad.down, button) > 0;
  if (is_down) {
    pad.down.push_back(button);
  }
  if (is_down && !was_down) {
    last_used_ = id_of(pad.handle);
    game.press(button);
  } else if (was_down && !is_down) {
    game.release(button);
  }
}

void Gamepads::move_axis(Pad& pad, const SDL_ControllerAxisEvent& event, app::Game& game) {
  for (const HalfAxis& half : half_axes) {
    if (half.axis == event.axis) {
      // It lets go later than it catches, so that a stick at the threshold does not chatter.
      const int slack = std::ranges::contains(pad.down, half.button) ? 3000 : 0;
      set(pad, half.button, half.sign * event.value > half.threshold - slack, game);
    }
  }
}

// Losing the gamepad in use pauses, as a flat battery should not cost the run.
void Gamepads::unplug(SDL_JoystickID id, app::Game& game) {
  if (const Pad* const pad = pad_with(id)) {
    for (const app::Button button : pad->down) {
      game.release(button);
    }
    gamepads_.erase(gamepads_.begin() + (pad - gamepads_.data()));
  }
  if (id == last_used_) {
    game.lose_focus();
  }
}

}  // namespace cliffhop::sdl
