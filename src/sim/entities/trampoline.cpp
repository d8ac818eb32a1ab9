#include <cmath>

#include "sim/behaviours.hpp"
#include "sim/movement.hpp"

namespace cliffhop::sim {

// Throws the player twice as high as a jump.
void act(const Trampoline& /*kind*/, Actor& actor, Turn& turn) {
  constexpr Ticks spring_ticks = 15;
  Player& player = turn.state.player;
  if (player.velocity.y >= 0 && turn.touches(actor.box)) {
    const double jump_speed = turn.world.rules == Rules::classic
                                  ? classic::jump_speed
                                  : adventure::jump_speed(turn.world.jump);
    player.velocity.y = -jump_speed * std::sqrt(2.0);
    player.launched = true;
    player.climbing = false;
    player.ledge_grace = 0;
    actor.enter(Phase::active);
    turn.events.add(Effect::bounce, {player.position.x, actor.box.top()});
  } else if (actor.phase == Phase::active && actor.age == spring_ticks) {
    actor.enter(Phase::idle);
  }
}

}  // namespace cliffhop::sim
