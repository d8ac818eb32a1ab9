#include "app/tour.hpp"

#include "base/error.hpp"

namespace cliffhop::app {
namespace {

constexpr sim::Ticks ticks_into_a_level = 4 * sim::ticks_per_second;

void play_keys(Game& game, const Assets& assets, const std::string& name, sim::Ticks most) {
  game.open(name);
  const Replay replay = campaign_replay(assets, name);
  for (Playhead playhead; !playhead.is_at_end(replay) && !game.menu() && most > 0; --most) {
    game.tick(playhead.next(replay));
  }
  if (!game.menu()) {
    game.command(MenuCommand::back);
  }
}

}  // namespace

std::optional<Screen> screen_named(std::string_view name) {
  for (const auto& [known, screen] : toured_screens) {
    if (known == lower(name)) {
      return screen;
    }
  }
  return std::nullopt;
}

void choose_row(Game& game, Item item) {
  if (!game.menu() || !std::ranges::contains(game.menu()->rows, item, &Row::item)) {
    throw Error("a menu lacks one of its rows. This build is faulty.");
  }
  while (game.menu()->rows[game.menu()->selected].item != item) {
    game.command(MenuCommand::down);
  }
  game.command(MenuCommand::confirm);
}

void finish_level(Game& game, const Assets& assets, const std::string& name) {
  play_keys(game, assets, name, longest_replay);
}

void visit(Game& game, const Assets& assets, Screen screen, const std::string& name) {
  if (screen == Screen::pause) {
    return play_keys(game, assets, name, ticks_into_a_level);
  }
  if (screen == Screen::results) {
    return finish_level(game, assets, name);
  }
  if (screen == Screen::ending) {
    finish_level(game, assets, campaign(assets).back());
    return choose_row(game, Item::next);
  }
  game.go_to_title();
  while (game.is_moving() && game.run().state().tick < ticks_into_a_level) {
    game.tick();
  }
  if (screen == Screen::levels || screen == Screen::credits) {
    choose_row(game, screen == Screen::levels ? Item::levels : Item::credits);
  } else if (screen != Screen::title) {
    choose_row(game, Item::options);
    if (screen != Screen::options) {
      choose_row(game, screen == Screen::keys ? Item::keys : Item::buttons);
    }
  }
}

}  // namespace cliffhop::app
