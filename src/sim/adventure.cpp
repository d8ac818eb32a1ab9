// Adventure movement: a jump that follows the button, and ladders.
#include "sim/movement.hpp"

namespace cliffhop::sim::adventure {
namespace {

constexpr Vec half = player_half(Rules::adventure);
constexpr double climb_speed = 5;
constexpr double sidestep_speed = 3;
constexpr Ticks grace = 5;

// Of the parabola that peaks at the level's jump height and lands just within its jump distance.
double rise_ticks(JumpReach reach) { return (reach.across * tile_size / top_speed - 1) / 2; }
double gravity_for(JumpReach reach) {
  return 2 * reach.up * tile_size / (rise_ticks(reach) * rise_ticks(reach));
}

// The middle of the ladder that the player could hold, if there is one.
std::optional<double> ladder_in_reach(const Terrain& terrain, const Player& player, Input input) {
  const double y = player.position.y + (input.down && !input.up ? 1 : 0);
  for (const double aside : {0.0, -half.x / 2, half.x / 2}) {
    const double middle = (tile_of(player.position.x + aside) + 0.5) * tile_size;
    if (terrain.touches({{middle, y}, half}, Cell::ladder)) {
      return middle;
    }
  }
  return std::nullopt;
}

void hold_or_leave_ladder(Player& player, Input input, bool within_reach) {
  // Not while a jump is rising, or holding up would cancel every jump off a ladder.
  const bool grabs = input.up != input.down && player.velocity.y >= -climb_speed;
  if (player.climbing && !within_reach) {
    player.velocity.y = 0;
  }
  player.climbing = within_reach && (grabs || (player.climbing && !player.grounded));
}

void climb(Player& player, Input input, double middle) {
  player.velocity.y = climb_speed * ((input.down ? 1 : 0) - (input.up ? 1 : 0));
  // Slowly, so that a ladder caught in passing is not lost again at once.
  if (!player.grounded) {
    player.velocity.x = std::clamp(player.velocity.x, -sidestep_speed, sidestep_speed);
  }
  // Lines up with the ladder, so that a shaft one tile wide needs no aiming.
  if (input.up != input.down && input.left == input.right) {
    player.velocity.x = std::clamp(middle - player.position.x, -climb_speed, climb_speed);
  }
}

}  // namespace

double jump_speed(JumpReach reach) { return gravity_for(reach) * (rise_ticks(reach) + 0.5); }

bool move(const Terrain& terrain, Player& player, Input input) {
  Box body{player.position, half};
  player.grounded = player.velocity.y >= 0 && (player.riding || terrain.is_grounded(body));
  const std::optional<double> ladder = ladder_in_reach(terrain, player, input);
  hold_or_leave_ladder(player, input, ladder.has_value());
  player.ledge_grace =
      player.grounded || player.climbing ? grace : std::max(player.ledge_grace - 1, 0);
  player.jump_grace = input.jump && !player.jump_held ? grace : std::max(player.jump_grace - 1, 0);
  player.jump_held = input.jump;

  const bool jumps = player.ledge_grace > 0 && player.jump_grace > 0;
  if (jumps) {
    player.velocity.y = -jump_speed(terrain.world.jump);
    player.ledge_grace = 0;
    player.jump_grace = 0;
    player.climbing = false;
  }
  const bool cuts_jump_short = player.velocity.y < 0 && !input.jump && !player.launched;
  accelerate(player, input, (cuts_jump_short ? 3 : 1) * gravity_for(terrain.world.jump));
  if (player.climbing) {
    climb(player, input, *ladder);
  }
  player.velocity =
      terrain.slide(body, player.velocity, player.climbing ? Footing::climbs : Footing::walks);
  player.position = body.centre;
  return jumps;
}

}  // namespace cliffhop::sim::adventure
