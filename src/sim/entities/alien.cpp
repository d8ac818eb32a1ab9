#include "sim/behaviours.hpp"

namespace cliffhop::sim {

namespace {

constexpr Ticks alien_fades_in = 40;
constexpr double alien_drop_speed = 4;

// `count` is the ticks until it arrives, once they are drawn.
void await_arrival(const Alien& alien, Actor& actor, Turn& turn) {
  if (actor.count == 0) {
    const bool is_due = alien.wave == 0 ? is_near_enough_to_arrive(actor, turn)
                                        : alien.wave == turn.state.waves.current;
    // A larger wave takes longer to come in.
    const int spread = 40 * std::clamp(turn.state.waves.aliens_left, 4, 50);
    actor.count = is_due ? turn.random(ticks_per_second, ticks_per_second + spread) : 0;
  } else if (--actor.count == 0) {
    actor.faces_left = turn.random(0, 1) == 0;
    actor.enter(Phase::warning);
    turn.events.add(Effect::arrival, actor.box.centre);
  }
}

}  // namespace

// Sweeps sideways, faster in later waves, and drops a row at each edge until it reaches the floor.
void act(const Alien& kind, Actor& actor, Turn& turn) {
  if (actor.health == 0) {
    return;
  }
  if (actor.phase == Phase::absent) {
    await_arrival(kind, actor, turn);
    return;
  }
  if (actor.phase == Phase::warning) {
    if (actor.age == alien_fades_in) {
      actor.enter(Phase::idle);
    }
    return;
  }
  if (actor.phase == Phase::active) {
    const bool is_stopped =
        turn.terrain.slide(actor.box, {0, alien_drop_speed}, Footing::flies).y == 0;
    if (is_stopped || actor.age * alien_drop_speed >= tile_size) {
      actor.enter(Phase::idle);
    }
  } else {
    const double speed = 3 + 0.5 * std::min(kind.wave, 6);
    const Vec velocity{actor.faces_left ? -speed : speed, 0};
    if (turn.terrain.slide(actor.box, velocity, Footing::flies).x == 0) {
      actor.faces_left = !actor.faces_left;
      actor.enter(Phase::active);
    }
  }
  if (turn.touches(actor.box)) {
    turn.hurt_player();
  }
  // One that sank out of reach would keep its wave from ever ending.
  if (actor.box.top() >= turn.world.size().y) {
    actor.box.centre = actor.home;
    actor.enter(Phase::absent);
  }
}

}  // namespace cliffhop::sim
