#include "sim/behaviours.hpp"

namespace cliffhop::sim {

// Jumping over it counts too. `count` says whether the player was already there.
void act(const Checkpoint& /*kind*/, Actor& actor, Turn& turn) {
  constexpr Vec half_headroom{0, 2 * tile_size};
  const Player& player = turn.state.player;
  const Box above{actor.box.centre - half_headroom, actor.box.half + half_headroom};
  const Vec top{player.position.x, actor.box.top()};
  const bool is_here = turn.touches(actor.box) ||
                       (turn.touches(above) && turn.terrain.is_clear_between(player.position, top));
  if (is_here && actor.count == 0 &&
      (actor.phase != Phase::active || player.health < full_health)) {
    turn.checkpoint = turn.index;
  }
  actor.count = is_here ? 1 : 0;
}

}  // namespace cliffhop::sim
