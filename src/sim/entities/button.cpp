#include "sim/behaviours.hpp"

namespace cliffhop::sim {

// Stays down, and its door open, until a restart.
void act(const Button& kind, Actor& actor, Turn& turn) {
  if (actor.phase == Phase::active || !turn.touches(actor.box)) {
    return;
  }
  actor.enter(Phase::active);
  turn.events.add(Effect::button, actor.box.centre);
  const int column = tile_of(kind.target.x);
  const int row = tile_of(kind.target.y);
  if (turn.world.contains(column, row)) {
    turn.cleared.push_back(static_cast<std::uint32_t>(turn.world.index(column, row)));
    turn.events.add(Effect::door, Vec{column + 0.5, row + 0.5} * tile_size);
  }
}

}  // namespace cliffhop::sim
