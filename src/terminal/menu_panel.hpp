#pragma once

#include "app/menu.hpp"
#include "terminal/canvas.hpp"

namespace cliffhop::terminal {

// Draws the menu in the canvas's first `rows` rows, scrolled to what is selected.
void draw_menu(Canvas& canvas, const app::Menu& menu, int rows);

}  // namespace cliffhop::terminal
