#include <cmath>

#include "sim/behaviours.hpp"
#include "sim/movement.hpp"

namespace cliffhop::sim {

namespace {

constexpr double platform_speed = 3;
constexpr Ticks platform_pause = 30;

// To 1/256 of a unit, so that adding the player's height and taking it away again is exact.
double on_fine_grid(double units) {
  return static_cast<double>(static_cast<std::int64_t>(units * 256)) / 256;
}

// `count` is 1 on the way back.
void shuttle(Actor& platform, Vec way) {
  const double ticks = std::max(std::sqrt(way.length_squared()) / platform_speed, 1.0);
  const double done = std::clamp((platform.age - platform_pause) / ticks, 0.0, 1.0);
  const Vec offset = way * (platform.count == 0 ? done : 1 - done);
  platform.box.centre = platform.home + Vec{on_fine_grid(offset.x), on_fine_grid(offset.y)};
  if (done == 1) {
    platform.count = 1 - platform.count;
    platform.enter(Phase::idle);
  }
}

}  // namespace

// Solid from above only. It leaves its rider behind at a wall or ceiling, and never crushes.
void act(const MovingPlatform& kind, Actor& actor, Turn& turn) {
  const Box from = actor.box;
  shuttle(actor, kind.target - turn.entity().box.centre);

  Player& player = turn.state.player;
  const Box body = turn.body();
  const bool rode = turn.before.riding == turn.index && player.velocity.y >= 0;
  const bool is_over = body.left() < from.right() && from.left() < body.right();
  const double to_top = actor.box.top() - body.bottom();
  const bool lands = turn.body_before().bottom() <= from.top() && to_top <= 0;
  if (!is_over || !(rode || lands) || player.climbing ||
      (to_top >= 0 && (player.riding || is_player_grounded(turn.terrain, body.centre)))) {
    return;
  }
  const double standing = actor.box.top() - body.half.y;
  push_player(turn.terrain, player, {rode ? actor.box.centre.x - from.centre.x : 0, to_top});
  if (std::abs(player.position.y - standing) < 1e-6 &&
      !is_player_blocked(turn.terrain, {player.position.x, standing})) {
    player.position.y = standing;
    player.velocity.y = 0;
    player.riding = turn.index;
  }
}

}  // namespace cliffhop::sim
