// The time trial's movement. The order of the arithmetic is part of the rules: replays depend on
// it.
#include <cmath>

#include "sim/movement.hpp"

namespace cliffhop::sim::classic {
namespace {

constexpr Vec half = player_half(Rules::classic);
constexpr double gravity = 0.75;

int round_half_away(double value) {
  const auto whole = static_cast<int>(value);
  const double rest = value - whole;
  return whole + (rest >= 0.5 ? 1 : 0) - (rest <= -0.5 ? 1 : 0);
}

bool is_solid_beside(const Terrain& terrain, Vec point) {
  return cell_at(terrain, {point.x - half.x, point.y}) == Cell::solid ||
         cell_at(terrain, {point.x + half.x, point.y}) == Cell::solid;
}

void step(const Terrain& terrain, Player& player, double fraction) {
  const Vec from = player.position;
  Vec to = from + player.velocity * fraction;
  if (is_blocked(terrain, to)) {
    const bool vertical = is_blocked(terrain, {from.x, to.y});
    const bool horizontal = is_blocked(terrain, {to.x, from.y});
    if (vertical || !horizontal) {
      to.y = from.y;
      player.velocity.y = 0;
    }
    if (horizontal || !vertical) {
      to.x = from.x;
      player.velocity.x = 0;
    }
  }
  player.position = to;
}

}  // namespace

Cell cell_at(const Terrain& terrain, Vec point) {
  return terrain.at(round_half_away(point.x) / tile_size, round_half_away(point.y) / tile_size);
}

bool is_blocked(const Terrain& terrain, Vec centre) {
  return is_solid_beside(terrain, {centre.x, centre.y - half.y}) ||
         is_solid_beside(terrain, {centre.x, centre.y + half.y});
}

bool is_grounded(const Terrain& terrain, Vec centre) {
  return is_solid_beside(terrain, {centre.x, centre.y + half.y + 1});
}

bool move(const Terrain& terrain, Player& player, Input input) {
  player.grounded = player.riding || is_grounded(terrain, player.position);
  const bool jumps = input.jump && player.grounded && !player.launched;
  if (jumps) {
    player.velocity.y = -jump_speed;
  }
  accelerate(player, input, gravity);

  const int steps = static_cast<int>(std::sqrt(player.velocity.length_squared())) + 1;
  for (int done = 0; done < steps; ++done) {
    step(terrain, player, 1.0 / steps);
  }
  return jumps;
}

}  // namespace cliffhop::sim::classic
