#pragma once

#include "app/hud.hpp"
#include "sdl/interface.hpp"

namespace cliffhop::sdl {

enum class Speech { below, above };

// Draws the clock, hearts, score, speech and notices over the world.
void draw_hud(const Interface& ui, const app::Hud& hud, Speech speech);

}  // namespace cliffhop::sdl
