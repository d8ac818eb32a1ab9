#include "sim/behaviours.hpp"

namespace cliffhop::sim {

void act(const Water& /*kind*/, Actor& actor, Turn& turn) {
  if (turn.touches(actor.box)) {
    turn.events.add(Effect::splash, {turn.body().centre.x, actor.box.top()});
    turn.is_player_lost = true;
  }
}

}  // namespace cliffhop::sim
