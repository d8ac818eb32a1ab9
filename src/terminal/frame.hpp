#pragma once

#include "app/game.hpp"
#include "terminal/canvas.hpp"

namespace cliffhop::terminal {

// The whole screen. `key_hint` goes on its last row during play.
Canvas draw_frame(const app::Game& game, const Format& format, std::string_view key_hint);

}  // namespace cliffhop::terminal
