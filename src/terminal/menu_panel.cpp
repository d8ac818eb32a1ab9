#include "terminal/menu_panel.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "terminal/panel.hpp"

namespace cliffhop::terminal {
namespace {

constexpr auto logo = std::to_array<std::u32string_view>({
    UR"(  ____ _ _  __  __ _                       )",
    UR"( / ___| (_)/ _|/ _| |__   ___  _ __     @  )",
    UR"(| |   | | | |_| |_| '_ \ / _ \| '_ \       )",
    UR"(| |___| | |  _|  _| | | | (_) | |_) |     #)",
    UR"( \____|_|_|_| |_| |_| |_|\___/| .__/ ##   #)",
    UR"(##############################|_|######   #)",
});

struct MedalLook {
  std::u32string_view name;
  Ink ink;
};

MedalLook medal_look(app::Medal medal) {
  switch (medal) {
    case app::Medal::bronze:
      return {U"Bronze", {Hue::yellow}};
    case app::Medal::silver:
      return {U"Silver", bright(Hue::white)};
    case app::Medal::gold:
      return {U"Gold", bright(Hue::yellow)};
    case app::Medal::none:
      break;
  }
  return {U"", {Hue::cyan}};
}

std::u32string value_of(const Canvas& canvas, const app::Row& row) {
  std::u32string value = code_points(row.value);
  switch (row.kind) {
    case app::RowKind::choice:
    case app::RowKind::toggle:
      return U"< " + value + U" >";
    case app::RowKind::slider: {
      constexpr std::size_t length = 10;
      const std::u32string_view parts = canvas.choose(U"█░", U"#-");
      std::u32string bar(static_cast<std::size_t>(std::lround(row.fraction * length)), parts[0]);
      bar.resize(length, parts[1]);
      return value + U" " + bar;
    }
    case app::RowKind::level:
      return row.locked ? U"Locked" : std::u32string(medal_look(row.medal).name) + U"  " + value;
    case app::RowKind::action:
    case app::RowKind::binding:
      break;
  }
  return value;
}

// The mark shows the selection where inverse video does not.
PanelLine line_of(const Canvas& canvas, const app::Row& row, bool selected) {
  const Ink ink = selected ? Ink{Hue::white, true, true} : row.locked ? bright(Hue::black) : Ink{};
  // In inverse video a slider would read backwards.
  const bool shares_ink = row.locked || (selected && row.kind != app::RowKind::slider);
  return {(selected ? U"> " : U"  ") + code_points(row.label), ink, false,
          value_of(canvas, row) + U" ", shares_ink ? ink : medal_look(row.medal).ink};
}

// All that stands above the rows.
Panel head_of(const app::Menu& menu, int width) {
  Panel panel{code_points(menu.title), width};
  panel.add_text(menu.subtitle, bright(Hue::cyan), true);
  if (const MedalLook medal = medal_look(menu.medal); !medal.name.empty()) {
    panel.lines.push_back({U"* " + std::u32string(medal.name) + U" medal *", medal.ink, true});
  }
  for (const std::string& paragraph : menu.text) {
    panel.add_text(paragraph, {}, false);
  }
  for (const app::Fact& fact : menu.facts) {
    panel.lines.push_back({U"  " + code_points(fact.label), Ink{}, false,
                           code_points(fact.value) + U" ", bright(Hue::white)});
  }
  if (!panel.lines.empty()) {
    panel.lines.emplace_back();
  }
  return panel;
}

// As tall as the longest row's detail, so that the panel keeps still while the selection moves.
std::vector<PanelLine> detail_of(const app::Menu& menu, int width) {
  std::size_t tallest = 0;
  for (const app::Row& row : menu.rows) {
    tallest = std::max(tallest, wrap(code_points(row.detail), width).size());
  }
  Panel detail{.width = width, .lines = {PanelLine{}}};
  detail.add_text(menu.rows[menu.selected].detail, {Hue::cyan}, true);
  detail.lines.resize(tallest == 0 ? 0 : tallest + 1);
  return detail.lines;
}

Panel panel_of(const Canvas& canvas, const app::Menu& menu, int rows) {
  const bool is_brief = menu.screen == app::Screen::title || menu.screen == app::Screen::pause;
  const int widest = is_brief ? 40 : menu.text.empty() ? 60 : 74;
  Panel panel = head_of(menu, std::min(canvas.width() - Panel::margins, widest));
  std::vector<PanelLine> detail = detail_of(menu, panel.width);

  // When space is short, a few rows come first, then the head, then the detail.
  const auto room = static_cast<std::size_t>(std::max(rows - 2, 1));
  const std::size_t fewest = std::min({menu.rows.size(), room, std::size_t{3}});
  panel.lines.resize(std::min(panel.lines.size(), room - fewest));
  detail.resize(std::min(detail.size(), room - fewest - panel.lines.size()));
  const std::size_t count = std::min(menu.rows.size(), room - panel.lines.size() - detail.size());
  const std::size_t first =
      std::min(menu.selected - std::min(menu.selected, count / 2), menu.rows.size() - count);

  for (std::size_t index = first; index < first + count; ++index) {
    PanelLine line = line_of(canvas, menu.rows[index], index == menu.selected);
    if (index != menu.selected && index == first && first > 0) {
      line.text[0] = U'^';
    } else if (index != menu.selected && index + 1 == first + count &&
               index + 1 < menu.rows.size()) {
      line.text[0] = U'v';
    }
    panel.lines.push_back(std::move(line));
  }
  panel.lines.append_range(detail);
  return panel;
}

void draw_logo(Canvas& canvas, int top) {
  for (const std::u32string_view line : logo) {
    Spot spot{(canvas.width() - width_of(line)) / 2, top++};
    for (const char32_t glyph : line) {
      const bool is_ground = glyph == U'#';
      canvas.put(spot, is_ground ? canvas.choose(U"▓", U"#")[0] : glyph,
                 is_ground ? Ink{Hue::green} : bright(glyph == U'@' ? Hue::white : Hue::yellow));
      ++spot.x;
    }
  }
}

}  // namespace

void draw_menu(Canvas& canvas, const app::Menu& menu, int rows) {
  const Panel panel = panel_of(canvas, menu, rows);
  constexpr int logo_rows = static_cast<int>(logo.size()) + 1;
  const bool has_logo = menu.screen == app::Screen::title && rows >= panel.height() + logo_rows &&
                        canvas.width() >= width_of(logo[0]);
  const int above = has_logo ? logo_rows : 0;
  const int top = std::max((rows - above - panel.height()) / 2, 0);
  if (has_logo) {
    draw_logo(canvas, top);
  }
  panel.draw(canvas, top + above);
}

}  // namespace cliffhop::terminal
