#include "sdl/menu_rows.hpp"

#include <algorithm>
#include <cmath>

#include "sdl/layout.hpp"

namespace cliffhop::sdl {
namespace {

struct RowView {
  const Interface& ui;
  const app::Row& row;
  Box box;
  bool is_selected;

  Colour text_colour() const {
    return is_selected ? colours::ink : row.locked ? colours::faint : colours::cream;
  }
  Colour value_colour() const { return is_selected ? colours::ink : colours::gold; }
  Vec from_right(double distance) const { return {box.right() - distance, box.centre.y}; }

  void value(double distance, Align align, double widest) const {
    ui.write(row.value, from_right(distance), {22, value_colour(), align, widest});
  }

  void slider() const {
    constexpr int notches = 10;
    const Vec start = from_right(304);
    ui.plate({start + Vec{98, 0}, {102, 12}}, colours::ink);
    for (int notch = 0; notch < notches; ++notch) {
      ui.canvas.fill(Box::from_corner(start + Vec{20.0 * notch, -8}, {16, 16}),
                     notch + 0.5 <= row.fraction * notches ? colours::green : colours::panel);
    }
    value(20, Align::right, 80);
  }

  Box back_step() const {
    const double width = row.kind == app::RowKind::slider ? 20 + 200 * row.fraction : 60;
    return Box::from_corner({from_right(324).x, box.top()}, {width, row_height});
  }

  void toggle() const {
    const bool is_on = row.fraction > 0;
    const Box track{from_right(138), {36, 12}};
    ui.plate(track, colours::ink);
    ui.canvas.fill({track.centre + Vec{is_on ? 16.0 : -16.0, 0}, {16, 8}},
                   is_on ? colours::green : colours::faint);
    value(20, Align::right, 80);
  }

  void choice() const {
    value(164, Align::centre, 220);
    const Colour colour = is_selected ? Colour{} : colours::faint;
    ui.icon({.thing = Thing::pointer, .faces_left = true, .colour = colour}, from_right(300), 3, 9);
    ui.icon({.thing = Thing::pointer, .colour = colour}, from_right(28), 3, 9);
  }

  void level(std::size_t index) const {
    ui.write(join(index + 1), {box.left() + 44, box.centre.y},
             {20, is_selected ? colours::ink : colours::faint, Align::right});
    ui.write(row.label, {box.left() + 60, box.centre.y},
             {.size = 22, .colour = text_colour(), .widest = 2 * box.half.x - 240});
    value(60, Align::right, 120);
    if (row.locked) {
      ui.icon({Thing::lock}, from_right(28), 3, 10);
    } else {
      ui.icon({Thing::medal, static_cast<int>(row.medal)}, from_right(28), 3, 13);
    }
  }

  void draw(std::size_t index, bool is_centred) const {
    if (is_selected) {
      ui.plate({box.centre + Vec{0, 2}, box.half - Vec{0, 2}}, colours::orange);
      ui.plate({box.centre - Vec{0, 1}, box.half - Vec{0, 3}}, colours::gold);
    }
    if (row.kind != app::RowKind::level) {
      ui.write(row.label, is_centred ? box.centre : Vec{box.left() + 20, box.centre.y},
               {24, text_colour(), is_centred ? Align::centre : Align::left,
                is_centred ? 2 * box.half.x - 24 : box.half.x - 20});
    }
    switch (row.kind) {
      case app::RowKind::action:
        break;
      case app::RowKind::choice:
        return choice();
      case app::RowKind::toggle:
        return toggle();
      case app::RowKind::slider:
        return slider();
      case app::RowKind::level:
        return level(index);
      case app::RowKind::binding:
        return value(20, Align::right, box.half.x);
    }
  }
};

}  // namespace

bool has_only_actions(const app::Menu& menu) {
  return std::ranges::all_of(menu.rows,
                             [](const app::Row& row) { return row.kind == app::RowKind::action; });
}

std::optional<std::size_t> RowsShown::row_at(Vec pixel) const {
  const Vec within = pixel - Vec{1.0 * area.x, 1.0 * area.y};
  if (within.x < 0 || within.y < 0 || within.x >= area.w || within.y >= area.h) {
    return std::nullopt;
  }
  return first + static_cast<std::size_t>(within.y * static_cast<double>(count) / area.h);
}

int RowsShown::step_at(Vec pixel) const {
  const SDL_Point point{static_cast<int>(pixel.x), static_cast<int>(pixel.y)};
  const auto is_under = [&](const SDL_Rect& rect) {
    return SDL_PointInRect(&point, &rect) == SDL_TRUE;
  };
  return std::ranges::any_of(back_steps, is_under) ? -1 : 1;
}

RowsShown draw_rows(const Interface& ui, const app::Menu& menu, const Box& area) {
  const std::size_t count = menu.rows.size();
  const std::size_t shown =
      std::min(static_cast<std::size_t>(std::max(2 * area.half.y / row_height + 0.01, 1.0)), count);
  const std::size_t first =
      std::min(menu.selected - std::min(menu.selected, shown / 2), count - shown);
  const auto rows_down = [](std::size_t rows) { return static_cast<double>(rows) * row_height; };
  std::vector<SDL_Rect> back_steps;
  for (std::size_t index = first; index < first + shown; ++index) {
    const Box box = Box::from_corner({area.left(), area.top() + rows_down(index - first)},
                                     {2 * area.half.x, row_height});
    const RowView view{ui, menu.rows[index], box, index == menu.selected};
    view.draw(index, has_only_actions(menu));
    if (view.row.has_steps()) {
      back_steps.push_back(ui.canvas.to_pixels(view.back_step()));
    }
  }
  if (shown < count) {
    const double squeeze = rows_down(shown) / rows_down(count);
    ui.canvas.fill(Box::from_corner({area.right() + 4, area.top() + rows_down(first) * squeeze},
                                    {art_pixel, rows_down(shown) * squeeze}),
                   colours::soft);
  }
  return {ui.canvas.to_pixels(
              Box::from_corner({area.left(), area.top()}, {2 * area.half.x, rows_down(shown)})),
          first, shown, std::move(back_steps)};
}

}  // namespace cliffhop::sdl
