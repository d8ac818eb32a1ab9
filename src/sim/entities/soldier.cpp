#include "sim/behaviours.hpp"

namespace cliffhop::sim {

// `count` is the shots left in the burst.
void stand_guard(Actor& actor, Turn& turn, bool sees_player, Gun gun) {
  constexpr Ticks aim_ticks = 25;
  constexpr Ticks reload_ticks = 2 * ticks_per_second;
  if (actor.phase == Phase::idle && sees_player) {
    actor.enter(Phase::warning);
  } else if (actor.phase == Phase::warning && actor.age == aim_ticks) {
    actor.enter(Phase::active);
    actor.count = turn.random(2, 4);
  } else if (actor.phase == Phase::resting && actor.age == reload_ticks) {
    actor.enter(Phase::idle);
  }
  if (actor.phase == Phase::active && actor.age % gun.between_shots == 0) {
    // From inside the soldier's box, so never from beyond a wall.
    const Vec muzzle = actor.box.centre + gun.velocity * 2;
    turn.state.bullets.push_back({.position = muzzle, .velocity = gun.velocity});
    turn.events.add(Effect::enemy_shot, muzzle);
    if (--actor.count == 0) {
      actor.enter(Phase::resting);
    }
  }
  turn.walk(actor, 0);
  if (turn.touches(actor.box)) {
    turn.hurt_player();
  }
}

}  // namespace cliffhop::sim
