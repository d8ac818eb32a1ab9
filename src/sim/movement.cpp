#include "sim/movement.hpp"

namespace cliffhop::sim {

void accelerate(Player& player, Input input, double gravity) {
  Vec& velocity = player.velocity;
  velocity.y = std::min(velocity.y + gravity, top_fall_speed);

  const double direction = (input.right ? 1 : 0) - (input.left ? 1 : 0);
  velocity.x = player.grounded || player.climbing ? 0.5 * velocity.x + 4 * direction
                                                  : 0.95 * velocity.x + 2 * direction;
  velocity.x = std::clamp(velocity.x, -top_speed, top_speed);
  if (direction != 0) {
    player.faces_left = direction < 0;
  }
}

bool is_player_blocked(const Terrain& terrain, Vec place) {
  const Rules rules = terrain.world.rules;
  return rules == Rules::classic ? classic::is_blocked(terrain, place)
                                 : terrain.is_blocked({place, player_half(rules)});
}

bool is_player_grounded(const Terrain& terrain, Vec place) {
  const Rules rules = terrain.world.rules;
  return rules == Rules::classic ? classic::is_grounded(terrain, place)
                                 : terrain.is_grounded({place, player_half(rules)});
}

bool has_room_for_player(const Terrain& terrain, Vec place) {
  const Vec size = terrain.world.size();
  return place.x >= 0 && place.y >= 0 && place.x <= size.x && place.y <= size.y &&
         !is_player_blocked(terrain, place);
}

void push_player(const Terrain& terrain, Player& player, Vec by) {
  if (terrain.world.rules == Rules::adventure) {
    Box body{player.position, player_half(Rules::adventure)};
    terrain.slide(body, by, Footing::walks);
    player.position = body.centre;
    return;
  }
  for (const Vec part : {Vec{by.x, 0}, Vec{0, by.y}}) {
    if (!classic::is_blocked(terrain, player.position + part)) {
      player.position = player.position + part;
    }
  }
}

}  // namespace cliffhop::sim
