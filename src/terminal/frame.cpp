#include "terminal/frame.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "terminal/menu_panel.hpp"
#include "terminal/panel.hpp"
#include "terminal/world_view.hpp"

namespace cliffhop::terminal {
namespace {

void draw_figures(Canvas& canvas, const app::Hud& hud) {
  Spot spot{1, 0};
  const auto add = [&](const std::u32string& text, Ink ink) {
    canvas.write(spot, text, ink);
    spot.x += text.empty() ? 0 : width_of(text) + 3;
  };
  if (hud.full_health > 0) {
    const std::u32string_view parts = canvas.choose(U"♥·", U"*.");
    std::u32string hearts(static_cast<std::size_t>(std::max(hud.health, 0)), parts[0]);
    hearts.resize(static_cast<std::size_t>(hud.full_health), parts[1]);
    add(U"Health " + hearts, bright(Hue::red));
  }
  add(code_points(hud.clock), bright(Hue::white));
  add(code_points(hud.score), bright(Hue::yellow));
  add(code_points(hud.wave), bright(Hue::magenta));
  add(code_points(hud.best), {Hue::cyan});
}

// In the half of the screen that the player is not in, and above `bottom`.
void draw_speech(Canvas& canvas, const app::Game& game, const app::Hud& hud, int bottom) {
  Panel panel{code_points(hud.speaker), std::min(canvas.width() - Panel::margins, 72)};
  panel.add_text(hud.banner, bright(Hue::yellow), true);
  panel.add_text(hud.message, bright(Hue::white), true);
  panel.add_text(hud.notice, {Hue::yellow}, true);
  if (panel.lines.empty()) {
    return;
  }
  panel.width = width_of(panel.title) + 2;
  for (const PanelLine& line : panel.lines) {
    panel.width = std::max(panel.width, width_of(line.text));
  }
  const double player_row = (game.player_at(1).y - game.view_at(1).top()) / sim::tile_size;
  const bool is_in_the_way = player_row < std::min(panel.height() + 2.0, canvas.height() / 2.0);
  panel.draw(canvas, is_in_the_way ? std::max(bottom - panel.height(), 1) : 1);
}

// The level that plays behind the other menus would cost a slow link dearly, for no use.
bool shows_world(const app::Menu& menu) {
  return menu.screen == app::Screen::pause || menu.screen == app::Screen::results;
}

}  // namespace

Canvas draw_frame(const app::Game& game, const Format& format, std::string_view key_hint) {
  Canvas canvas(format);
  const std::optional<app::Menu>& menu = game.menu();
  const app::Hud hud = game.hud();
  if (!menu || shows_world(*menu)) {
    draw_world(canvas, game);
  }

  std::vector<std::u32string> footer = wrap(code_points(menu ? hud.notice : ""), canvas.width());
  const std::size_t notice_rows = footer.size();
  for (std::u32string& line : wrap(code_points(menu ? menu->hint : key_hint), canvas.width())) {
    footer.push_back(std::move(line));
  }
  const int footer_top = canvas.height() - static_cast<int>(footer.size());
  for (std::size_t row = 0; row < footer.size(); ++row) {
    write_centred(canvas, footer_top + static_cast<int>(row), footer[row],
                  row < notice_rows ? bright(Hue::yellow) : Ink{Hue::cyan});
  }

  if (menu) {
    draw_menu(canvas, *menu, footer_top);
  } else {
    draw_figures(canvas, hud);
    draw_speech(canvas, game, hud, footer_top);
  }
  return canvas;
}

}  // namespace cliffhop::terminal
