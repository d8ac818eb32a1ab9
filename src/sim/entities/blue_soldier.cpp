#include <cmath>

#include "sim/behaviours.hpp"

namespace cliffhop::sim {

// Watches all round, and aims each shot at the player.
void act(const BlueSoldier& /*kind*/, Actor& actor, Turn& turn) {
  constexpr double bullet_speed = 7;
  if (!actor.is_present()) {
    return;
  }
  const Vec player = turn.body().centre;
  const Vec offset = player - actor.box.centre;
  const bool is_in_range =
      std::abs(offset.x) <= soldier_sight.x && std::abs(offset.y) <= soldier_sight.y;
  if (is_in_range) {
    actor.faces_left = offset.x < 0;
  }
  const bool sees_player = actor.phase == Phase::idle && is_in_range &&
                           turn.terrain.is_clear_between(actor.box.centre, player);
  const double distance = std::sqrt(offset.length_squared());
  const Vec way = distance > 0 ? offset * (1 / distance) : Vec{1, 0};
  stand_guard(actor, turn, sees_player, {way * bullet_speed, 10});
}

}  // namespace cliffhop::sim
