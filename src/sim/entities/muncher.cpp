#include "sim/behaviours.hpp"

namespace cliffhop::sim {

// Walks, and turns at walls, edges and spikes.
void act(const Muncher& /*kind*/, Actor& actor, Turn& turn) {
  constexpr double speed = 2;
  if (!actor.is_present()) {
    return;
  }
  const double step = actor.faces_left ? -speed : speed;
  const Box toe{
      {(actor.faces_left ? actor.box.left() : actor.box.right()) + step / 2, actor.box.centre.y},
      {speed / 2, actor.box.half.y}};
  if (!turn.terrain.is_grounded(actor.box)) {
    turn.walk(actor, 0);
  } else if (!turn.terrain.is_grounded(toe) || turn.terrain.touches(toe, Cell::spikes) ||
             !turn.walk(actor, step)) {
    actor.faces_left = !actor.faces_left;
  }
  if (turn.touches(actor.box)) {
    turn.hurt_player();
  }
}

}  // namespace cliffhop::sim
