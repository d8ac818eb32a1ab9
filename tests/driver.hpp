#pragma once

#include <ranges>

#include "app/tour.hpp"
#include "support.hpp"

// Drives an app::Game as a front end does.
namespace cliffhop::test {

inline const Assets& game_data() {
  static const Assets assets;
  return assets;
}

inline app::Game game_in(const std::string& level, app::Profile profile = {}) {
  return app::Game(game_data(), app::Run(app::open_level(game_data(), level)), std::move(profile));
}

inline app::Game game_at_title(app::Profile profile = {}) {
  return app::Game(game_data(), std::nullopt, std::move(profile));
}

inline void tap(app::Game& game, std::initializer_list<app::Control> controls) {
  for (const app::Control control : controls) {
    game.press(control);
    game.release(control);
  }
}

inline void wait(app::Game& game, int ticks, sim::Input input = {}) {
  for (; ticks > 0; --ticks) {
    game.tick(input);
  }
}

// Holds `input` until a menu opens.
inline void until_menu(app::Game& game, sim::Input input = {}) {
  for (int tick = 0; tick < 3000 && !game.menu(); ++tick) {
    game.tick(input);
  }
  REQUIRE(game.menu());
}

inline const app::Menu& menu_of(const app::Game& game) {
  REQUIRE(game.menu());
  return *game.menu();
}

inline app::Row selected_row(const app::Game& game) {
  return menu_of(game).rows.at(menu_of(game).selected);
}

// Such as "Resume, Quit".
inline std::string labels_of(const app::Game& game) {
  return menu_of(game).rows | std::views::transform(&app::Row::label) |
         std::views::join_with(std::string_view(", ")) | std::ranges::to<std::string>();
}

inline std::string fact_of(const app::Game& game, std::string_view label) {
  const auto& facts = menu_of(game).facts;
  const auto found = std::ranges::find(facts, label, &app::Fact::label);
  return found == facts.end() ? "" : found->value;
}

// Finishes `short_course`, after standing between its lines for `dawdle` ticks.
inline void run_short_course(app::Game& game, int dawdle = 0) {
  for (int tick = 0; tick < 100 && game.run().state().player.position.x < 270; ++tick) {
    game.tick({.right = true});
  }
  wait(game, dawdle);
  until_menu(game, {.right = true});
}

}  // namespace cliffhop::test
