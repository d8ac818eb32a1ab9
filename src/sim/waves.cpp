// The aliens that have a wave number come in that order, and keep the goal shut until all are shot.
#include <cmath>

#include "sim/behaviours.hpp"

namespace cliffhop::sim {
namespace {

// Calls `use` with the wave number and the actor of each living alien that has one.
template <class Use>
void for_each_in_a_wave(const World& world, const State& state, Use use) {
  for (std::size_t index = 0; index < state.actors.size(); ++index) {
    const auto* const alien = std::get_if<Alien>(&world.entities[index].kind);
    if (alien != nullptr && alien->wave > 0 && state.actors[index].health > 0) {
      use(alien->wave, state.actors[index]);
    }
  }
}

int aliens_in(const Turn& turn, int wanted) {
  int count = 0;
  for_each_in_a_wave(turn.world, turn.state,
                     [&](int wave, const Actor& /*alien*/) { count += wave == wanted ? 1 : 0; });
  return count;
}

}  // namespace

bool is_near_enough_to_arrive(const Actor& alien, const Turn& turn) {
  const Vec offset = turn.body().centre - alien.home;
  return std::abs(offset.x) <= 10 * tile_size && std::abs(offset.y) <= 12 * tile_size;
}

Waves first_waves(const World& world, const State& state) {
  Waves waves;
  for_each_in_a_wave(world, state, [&](int wave, const Actor& /*alien*/) {
    waves.last = std::max(waves.last, wave);
  });
  return waves;
}

void advance_waves(Turn& turn) {
  Waves& waves = turn.state.waves;
  if (waves.are_beaten()) {
    return;
  }
  waves.aliens_left = aliens_in(turn, waves.current);
  if (waves.aliens_left > 0 || waves.are_beaten()) {
    return;
  }
  int next = waves.last;
  int next_nearby = 0;
  for_each_in_a_wave(turn.world, turn.state, [&](int wave, const Actor& alien) {
    next = std::min(next, wave);
    next_nearby = wave == next && is_near_enough_to_arrive(alien, turn) ? wave : next_nearby;
  });
  if (next_nearby == next) {
    waves.current = next;
    waves.aliens_left = aliens_in(turn, next);
    turn.events.add(Effect::wave, turn.body().centre);
  }
}

}  // namespace cliffhop::sim
