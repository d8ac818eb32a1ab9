#pragma once

#include "level/level.hpp"
#include "sdl/sprites.hpp"
#include "sim/state.hpp"

namespace cliffhop::sdl {

// Water lies over the player, and all else under.
enum class Depth { under_player, over_player };

// Draws the entities in view that the level has no art for.
void draw_entities(const Canvas& canvas, const Sprites& sprites, const level::Level& level,
                   const sim::State& state, double blend, Depth depth);

void draw_bullets(const Canvas& canvas, const Sprites& sprites, const sim::State& state,
                  double blend);

}  // namespace cliffhop::sdl
