// Where a menu's parts go. The title and the levels keep to one side, clear of the level behind
// them.
#include "sdl/menu_view.hpp"

#include <algorithm>
#include <span>

#include "sdl/layout.hpp"

namespace cliffhop::sdl {
namespace {

constexpr double menu_middle = default_width / 2.0;
constexpr double padding = 16;

double height_of_rows(const app::Menu& menu) {
  return row_height * static_cast<double>(menu.rows.size());
}

const std::string& detail_of(const app::Menu& menu) { return menu.rows.at(menu.selected).detail; }

// One line on a dark strip, to be read over any scenery.
void draw_caption(const Interface& ui, const std::string& words, Vec centre, Colour colour) {
  const TextStyle style{20, colour, Align::centre, 2 * std::min(centre.x, menu_middle) - 64};
  if (const double width = ui.measure(words, style).x; width > 0) {
    ui.plate({centre, {width / 2 + padding, 18}}, colours::ink);
    ui.write(words, centre, style);
  }
}

RowsShown draw_title(const Interface& ui, const app::Menu& menu, SDL_Texture& logo) {
  constexpr double column = 344;
  level::Rect whole;
  SDL_QueryTexture(&logo, nullptr, nullptr, &whole.width, &whole.height);
  ui.canvas.copy(logo, whole, {{column, 124}, whole.size() * (art_pixel / 2.0)});
  draw_caption(ui, menu.subtitle, {column, 260}, colours::cream);
  const Box rows = Box::from_corner({column - 148, 324}, {296, height_of_rows(menu)});
  ui.panel({rows.centre, rows.half + Vec{padding, padding}});
  draw_caption(ui, detail_of(menu), {column, rows.bottom() + 56}, colours::gold);
  return draw_rows(ui, menu, rows);
}

RowsShown draw_levels(const Interface& ui, const app::Menu& menu) {
  const Box panel = Box::from_corner({708, 32}, {540, 632});
  ui.panel(panel);
  ui.write(menu.title, {panel.left() + 32, 78}, {.size = 36, .colour = colours::gold});
  ui.write(menu.subtitle, {panel.right() - 28, 82}, {18, colours::soft, Align::right, 300});

  const app::Row& row = menu.rows.at(menu.selected);
  const TextStyle words{.size = 20, .widest = 572, .wraps = true};
  const double height = ui.measure(row.detail, words).y;
  const Box card = Box::from_corner({32, 32}, {636, 96 + height});
  ui.panel(card);
  ui.write(row.label, {card.left() + 32, 74}, {.size = 30, .colour = colours::gold, .widest = 572});
  ui.write(row.detail, {card.left() + 32, 104 + height / 2}, words);
  return draw_rows(ui, menu,
                   Box::from_corner({panel.left() + padding, 120}, {508, 12 * row_height}));
}

// Every other menu: one panel, whose parts stack from the top.
class Card {
 public:
  Card(const Interface& ui, const app::Menu& menu) : ui_(ui), menu_(menu), text_(menu.text) {
    const bool is_plain = has_only_actions(menu) && menu.facts.empty() && menu.text.empty();
    width_ = is_plain ? 420 : menu.text.empty() ? 640 : 880;
    words_.widest = width_ - 64;
    // Words are made smaller to leave room for three rows, and then the last of them are left out.
    while (!text_.empty() &&
           height_above_rows() + std::min(height_of_rows(menu), 3 * row_height) > tallest) {
      if (words_.size > 14) {
        words_.size -= 2;
      } else {
        text_ = text_.first(text_.size() - 1);
      }
    }
  }

  RowsShown draw() const {
    const double rows = std::min(height_of_rows(menu_), tallest - height_above_rows());
    const Box panel{{menu_middle, 328}, {width_ / 2, (height_above_rows() + rows + padding) / 2}};
    ui_.panel(panel);
    const double inner = width_ - 64;
    ui_.write(menu_.title, {menu_middle, panel.top() + 44},
              {40, colours::gold, Align::centre, inner});
    ui_.write(menu_.subtitle, {menu_middle, panel.top() + 86},
              {20, colours::soft, Align::centre, inner});
    double top = panel.top() + heading_height();
    for (const std::string& paragraph : text_) {
      const double height = ui_.measure(paragraph, words_).y;
      ui_.write(paragraph, {menu_middle, top + height / 2}, words_);
      top += height + padding;
    }
    if (text_.size() < menu_.text.size()) {
      ui_.write("…", {menu_middle, top - padding}, words_);
    }
    if (facts_height() > 0) {
      draw_facts(
          Box::from_corner({menu_middle - inner / 2, top}, {inner, facts_height() - padding}));
    }
    const double rows_width = has_only_actions(menu_) ? 356 : width_ - 2 * padding;
    draw_caption(ui_, detail_of(menu_), {menu_middle, panel.bottom() + 30}, colours::cream);
    return draw_rows(
        ui_, menu_,
        Box::from_corner({menu_middle - rows_width / 2, top + facts_height()}, {rows_width, rows}));
  }

 private:
  static constexpr double tallest = 596;
  static constexpr double fact_height = 34;

  bool has_medal() const { return menu_.medal != app::Medal::none; }
  double heading_height() const { return menu_.subtitle.empty() ? 84 : 116; }
  double height_of_lines() const { return fact_height * static_cast<double>(menu_.facts.size()); }

  double facts_height() const {
    const double inside = std::max(height_of_lines(), has_medal() ? 112.0 : 0.0);
    return inside > 0 ? inside + 20 + padding : 0;
  }

  double height_above_rows() const {
    double height = heading_height() + facts_height();
    for (const std::string& paragraph : text_) {
      height += ui_.measure(paragraph, words_).y + padding;
    }
    return height;
  }

  void draw_facts(const Box& well) const {
    ui_.plate(well, colours::well);
    if (has_medal()) {
      ui_.icon({Thing::medal, static_cast<int>(menu_.medal)}, {well.left() + 88, well.centre.y}, 8,
               13);
    }
    const double left = well.left() + (has_medal() ? 176 : 24);
    const double room = well.right() - 24 - left;
    double y = well.centre.y - (height_of_lines() - fact_height) / 2;
    for (const app::Fact& fact : menu_.facts) {
      const TextStyle label{22, colours::soft, Align::left, room / 2};
      ui_.write(fact.label, {left, y}, label);
      ui_.write(
          fact.value, {left + room, y},
          {22, colours::cream, Align::right, room - ui_.measure(fact.label, label).x - padding});
      y += fact_height;
    }
  }

  const Interface& ui_;
  const app::Menu& menu_;
  std::span<const std::string> text_;
  double width_ = 0;
  TextStyle words_{.size = 20, .align = Align::centre, .wraps = true};
};

// Twice as large as in play.
void draw_portrait(const Interface& ui, const Skin& skin, Vec centre) {
  ui.panel({centre, {100, 112}});
  ui.plate({centre, {88, 100}}, {143, 205, 243});
  Canvas doubled = ui.canvas;
  doubled.scale = doubled.scale * 2;
  skin.draw(doubled, pose_of({}, 0), centre * 0.5 + Vec{0, 42}, true);
}

}  // namespace

Colour shade_behind(const app::Menu& menu) {
  const bool shows_off = menu.screen == app::Screen::title || menu.screen == app::Screen::levels;
  return {20, 14, 44, static_cast<Uint8>(shows_off ? 0 : 130)};
}

RowsShown draw_menu(const Interface& ui, const app::Menu& menu, SDL_Texture& logo,
                    const Skin& skin) {
  ui.write(menu.hint, {default_width - 28, default_height - 24},
           {.size = 18, .align = Align::right, .outlined = true});
  if (menu.rows.at(menu.selected).item == app::Item::skin) {
    draw_portrait(ui, skin, {1096, 328});
  }
  return menu.screen == app::Screen::title    ? draw_title(ui, menu, logo)
         : menu.screen == app::Screen::levels ? draw_levels(ui, menu)
                                              : Card(ui, menu).draw();
}

}  // namespace cliffhop::sdl
