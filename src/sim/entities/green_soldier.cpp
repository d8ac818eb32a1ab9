#include <cmath>

#include "sim/behaviours.hpp"

namespace cliffhop::sim {

// Watches only ahead, and fires level. He turns when he is hit or hears the player close behind.
void act(const GreenSoldier& /*kind*/, Actor& actor, Turn& turn) {
  constexpr double hearing = 3 * tile_size;
  constexpr double bullet_speed = 8;
  if (!actor.is_present()) {
    return;
  }
  const Vec player = turn.body().centre;
  const Vec offset = player - actor.box.centre;
  const bool is_level = std::abs(offset.y) <= tile_size;
  const bool notices = actor.flash > 0 || (is_level && std::abs(offset.x) <= hearing);
  if (notices && actor.phase != Phase::active) {
    actor.faces_left = offset.x < 0;
  }
  const double way = actor.faces_left ? -1 : 1;
  const bool sees_player = actor.phase == Phase::idle && is_level && offset.x * way >= 0 &&
                           offset.x * way <= soldier_sight.x &&
                           turn.terrain.is_clear_between(actor.box.centre, player);
  stand_guard(actor, turn, sees_player, {{way * bullet_speed, 0}, 7});
}

}  // namespace cliffhop::sim
