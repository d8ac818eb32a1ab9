#pragma once

#include "app/game.hpp"
#include "terminal/canvas.hpp"

namespace cliffhop::terminal {

// How much of the level fits a canvas, in units. Its first and last rows are left for text.
sim::Vec view_size(const Format& format, const level::Level& level);

void draw_world(Canvas& canvas, const app::Game& game);

}  // namespace cliffhop::terminal
