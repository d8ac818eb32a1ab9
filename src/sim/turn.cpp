#include "sim/turn.hpp"

#include "sim/movement.hpp"

namespace cliffhop::sim {

void Turn::hurt_player() {
  Player& player = state.player;
  if (player.immunity > 0 || (state.finish && world.rules == Rules::adventure)) {
    return;
  }
  events.add(Effect::hurt, player.position);
  player.immunity = immunity_ticks;
  state.multiplier = 1;
  // The classic rules know no health.
  is_player_lost = is_player_lost || --player.health == 0 || world.rules == Rules::classic;
}

void Turn::finish() {
  if (state.clock_start && state.waves.are_beaten()) {
    state.finish = state.tick - *state.clock_start;
    state.best = std::min(state.best.value_or(*state.finish), *state.finish);
    state.clock_start.reset();
    events.add(Effect::finish, state.player.position);
  }
}

int Turn::random(int low, int high) {
  // A linear congruential generator, whose low bits are poor.
  state.random = state.random * 1664525U + 1013904223U;
  return low + static_cast<int>(state.random >> 16U) % (high - low + 1);
}

bool Turn::walk(Actor& actor, double speed) const {
  const Vec velocity{speed, std::min(actor.moved.y + 1, top_fall_speed)};
  const bool is_free = terrain.slide(actor.box, velocity, Footing::walks).x == speed;
  if (actor.box.top() > world.size().y) {
    actor.health = 0;
    actor.enter(Phase::absent);
  }
  return is_free;
}

}  // namespace cliffhop::sim
