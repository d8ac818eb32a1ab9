#pragma once

#include "sim/tick.hpp"
#include "sim/turn.hpp"

namespace cliffhop::sim {

// Aims the player's gun, and fires it once a press.
void use_gun(Turn& turn, Input input);

void move_bullets(Turn& turn);

}  // namespace cliffhop::sim
