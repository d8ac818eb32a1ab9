#pragma once

#include "app/menu.hpp"
#include "sdl/interface.hpp"

namespace cliffhop::sdl {

inline constexpr double row_height = 44;

// The rows that were drawn, in the window's pixels.
struct RowsShown {
  SDL_Rect area{};
  std::size_t first = 0;
  std::size_t count = 0;
  std::vector<SDL_Rect> back_steps;  // Each left arrow, and the filled part of each slider.

  std::optional<std::size_t> row_at(Vec pixel) const;
  int step_at(Vec pixel) const;
};

// Draws as many of the menu's rows as fit in `area`, scrolled to show the selected one.
RowsShown draw_rows(const Interface& ui, const app::Menu& menu, const Box& area);

// Whether every row is only a label.
bool has_only_actions(const app::Menu& menu);

}  // namespace cliffhop::sdl
