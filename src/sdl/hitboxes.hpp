#pragma once

#include "sdl/canvas.hpp"
#include "sim/state.hpp"

namespace cliffhop::sdl {

// Outlines what the rules see: solid cells in white, other cells in cyan, entities and bullets in
// yellow, and the player in red.
void draw_hitboxes(const Canvas& canvas, const sim::World& world, const sim::State& state,
                   Vec player, double blend);

}  // namespace cliffhop::sdl
