#include "sim/behaviours.hpp"

namespace cliffhop::sim {

// Works on stepping in, so that coming out on another teleport does not set that one off.
void act(const Teleport& kind, Actor& actor, Turn& turn) {
  if (turn.steps_into(actor.box)) {
    turn.teleport_to = kind.target;
  }
  actor.stay_in(turn.touches(actor.box) ? Phase::resting : Phase::idle);
}

}  // namespace cliffhop::sim
