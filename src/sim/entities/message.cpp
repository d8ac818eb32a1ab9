#include "sim/behaviours.hpp"

namespace cliffhop::sim {

// Opens as the player comes up to it, and stays open for some way, so that it can be read on the
// run.
void act(const Message& kind, Actor& actor, Turn& turn) {
  const Box close{actor.box.centre, actor.box.half + Vec{1, 1} * tile_size};
  const Box still_close{actor.box.centre, actor.box.half + Vec{4, 4} * tile_size};
  std::optional<EntityIndex>& open = turn.state.message;
  const bool can_open = kind.readable && turn.state.waves.aliens_left == 0;  // It would hide them.
  if (open == turn.index) {
    open = turn.touches(still_close) ? open : std::nullopt;
  } else if (can_open && (open ? turn.steps_into(close) : turn.touches(close))) {
    open = turn.index;
    turn.events.add(Effect::message, actor.box.centre);
  }
  actor.stay_in(open == turn.index ? Phase::active : Phase::idle);
}

}  // namespace cliffhop::sim
