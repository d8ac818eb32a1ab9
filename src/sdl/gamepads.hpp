#pragma once

#include <vector>

#include "app/game.hpp"
#include "sdl/handles.hpp"

namespace cliffhop::sdl {

// Passes every gamepad's buttons to the game, whenever it is plugged in. Needs no video.
class Gamepads {
 public:
  void handle(const SDL_Event& event, app::Game& game);

  // For a front end with no event loop of its own: handles all that SDL has queued.
  void poll(app::Game& game);

  bool any() const { return !gamepads_.empty(); }

 private:
  struct Pad {
    Gamepad handle;
    std::vector<app::Button> down;
  };

  Pad* pad_with(SDL_JoystickID id);
  void set(Pad& pad, app::Button button, bool is_down, app::Game& game);
  void move_axis(Pad& pad, const SDL_ControllerAxisEvent& event, app::Game& game);
  void unplug(SDL_JoystickID id, app::Game& game);

  Subsystem subsystem_{SDL_INIT_GAMECONTROLLER};
  std::vector<Pad> gamepads_;
  SDL_JoystickID last_used_ = -1;
};

}  // namespace cliffhop::sdl
