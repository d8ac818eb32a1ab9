#include "terminal/play.hpp"

#include <chrono>
#include <utility>

#include "app/console.hpp"
#include "sdl/audio.hpp"
#include "sdl/gamepads.hpp"
#include "terminal/device.hpp"
#include "terminal/frame.hpp"
#include "terminal/idle_budget.hpp"
#include "terminal/keyboard.hpp"
#include "terminal/world_view.hpp"

namespace cliffhop::terminal {
namespace {

// Gamepads cannot wake the loop, so it looks at them this often, in seconds.
constexpr double longest_wait = 0.04;

void pass_on(const Input& input, Keyboard& keyboard, app::Game& game) {
  if (const auto* const key = std::get_if<KeyEvent>(&input)) {
    keyboard.handle(*key);
  } else if (input == Input(Report::focus_lost)) {
    keyboard.let_go();
    game.lose_focus();
  } else if (input == Input(Report::quit)) {
    game.quit();
  }
}

bool stands_still(const app::Game& game) {
  const sim::Player& player = game.run().state().player;
  return !game.menu() && player.recoil == 0 &&
         (game.player_at(1) - game.player_at(0)).length_squared() < 0.01;
}

}  // namespace

void play(app::Game& game, const Assets& assets, const app::Options& /*options*/) {
  require_terminal();
  // First, since sound libraries complain on standard error.
  sdl::Audio audio(assets);
  if (!audio.problem().empty()) {
    app::warn(audio.problem());
  }
  sdl::Gamepads gamepads;
  const std::unique_ptr<Device> device = open_device();
  Keyboard keyboard(game);
  game.set_windowless();

  using Clock = std::chrono::steady_clock;
  Clock::time_point last = Clock::now();
  IdleBudget budget;
  bool is_stale = true;
  while (!game.wants_to_quit()) {
    for (const Input& input : device->wait(std::min(game.seconds_to_wait(), longest_wait))) {
      pass_on(input, keyboard, game);
      budget.note_activity(last);
    }
    gamepads.poll(game);

    const Format format = device->format();
    const auto fit_view = [&] { game.set_view_size(view_size(format, game.run().source().level)); };
    fit_view();
    const Clock::time_point now = Clock::now();
    const app::Effects effects =
        game.advance(std::chrono::duration<double>(now - std::exchange(last, now)).count());
    keyboard.follow(effects);
    audio.play(game, effects);

    if (!stands_still(game) || device->needs_frame()) {
      budget.note_activity(now);
    }
    is_stale = game.take_changed() || is_stale || device->needs_frame();
    if (is_stale && device->is_ready() && budget.allows_frame(now)) {
      fit_view();  // The level may be another by now.
      const Canvas frame = draw_frame(game, format, keyboard.hint(device->has_releases()));
      budget.note_frame(now, device->show(frame));
      is_stale = false;
    }
  }
}

}  // namespace cliffhop::terminal
