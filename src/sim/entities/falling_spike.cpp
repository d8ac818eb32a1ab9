#include <cmath>

#include "sim/behaviours.hpp"
#include "sim/movement.hpp"

namespace cliffhop::sim {

namespace {

constexpr Vec spike_watches{1.25 * tile_size, 10 * tile_size};
constexpr Ticks spike_shakes = 12;
constexpr Ticks spike_regrows = 3 * ticks_per_second;

bool is_passed_under(const Actor& spike, const Turn& turn) {
  const Vec offset = turn.body().centre - spike.box.centre;
  return std::abs(offset.x) < spike_watches.x && offset.y > 0 && offset.y < spike_watches.y &&
         turn.terrain.is_clear_between(spike.box.centre, turn.body().centre);
}

}  // namespace

// `count` is set once it has fallen: one that never had room stays absent.
void act(const FallingSpike& /*kind*/, Actor& actor, Turn& turn) {
  if (actor.phase == Phase::absent) {
    if (actor.count > 0 && actor.age == spike_regrows) {
      actor.enter(Phase::idle);
    }
    return;
  }
  if (actor.phase == Phase::idle && is_passed_under(actor, turn)) {
    actor.enter(Phase::warning);
    turn.events.add(Effect::crack, actor.box.centre);
  } else if (actor.phase == Phase::warning && actor.age == spike_shakes) {
    actor.enter(Phase::active);
  }
  const Vec fall{0, std::min(actor.moved.y + 1, top_fall_speed)};
  const bool has_landed =
      actor.phase == Phase::active && turn.terrain.slide(actor.box, fall, Footing::walks).y == 0;
  const bool strikes = turn.touches(actor.box);
  if (strikes) {
    turn.hurt_player();
  }
  if (strikes || has_landed || actor.box.top() > turn.world.size().y) {
    turn.events.add(Effect::shatter, {actor.box.centre.x, actor.box.bottom()});
    actor.box.centre = actor.home;
    actor.count = 1;
    actor.enter(Phase::absent);
  }
}

}  // namespace cliffhop::sim
