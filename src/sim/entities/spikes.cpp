#include "sim/behaviours.hpp"

namespace cliffhop::sim {

void act(const Spikes& /*kind*/, Actor& actor, Turn& turn) {
  turn.is_player_lost = turn.is_player_lost || turn.touches(actor.box);
}

}  // namespace cliffhop::sim
