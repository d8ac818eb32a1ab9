#include "sim/behaviours.hpp"

namespace cliffhop::sim {

void act(const Goal& /*kind*/, Actor& actor, Turn& turn) {
  const bool is_open = turn.state.waves.are_beaten();
  if (is_open && actor.phase == Phase::resting) {
    turn.events.add(Effect::goal_opened, actor.box.centre);
  }
  actor.stay_in(is_open ? Phase::idle : Phase::resting);
  if (is_open && turn.state.clock_start && turn.touches(actor.box)) {
    turn.events.goal = turn.index;
    turn.finish();
  }
}

}  // namespace cliffhop::sim
