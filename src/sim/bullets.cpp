#include "sim/bullets.hpp"

#include "sim/actors.hpp"

namespace cliffhop::sim {
namespace {

// Since only the player's few bullets look for enemies, a tick's cost is linear.
constexpr int most_shots_in_flight = 4;
constexpr Ticks bullet_life = 2 * ticks_per_second;
constexpr Ticks recoil_ticks = 10;
constexpr Ticks flash_ticks = 8;
constexpr int top_multiplier = 5;

void strike(Turn& turn, EntityIndex index, const Bullet& bullet) {
  State& state = turn.state;
  Actor& enemy = state.actors[index];
  enemy.flash = flash_ticks;
  if (--enemy.health > 0) {
    turn.events.add(Effect::hit, bullet.position);
    return;
  }
  enemy.enter(Phase::absent);
  turn.events.add(Effect::explosion, enemy.box.centre);
  state.score += points_for(turn.world.entities[index].kind) * state.multiplier;
  state.multiplier = std::min(state.multiplier + 1, top_multiplier);
}

// Returns whether the bullet flies on.
bool fly(Turn& turn, Bullet& bullet) {
  bullet.position = bullet.position + bullet.velocity;
  const Box box{bullet.position, Bullet::half};
  if (turn.terrain.is_blocked(box)) {
    turn.events.add(Effect::ricochet, bullet.position);
    return false;
  }
  if (bullet.from_player) {
    const std::vector<Actor>& actors = turn.state.actors;
    const auto target = std::ranges::find_if(actors, [&](const Actor& actor) {
      return actor.health > 0 && actor.is_present() && actor.box.overlaps(box);
    });
    if (target != actors.end()) {
      strike(turn, static_cast<EntityIndex>(target - actors.begin()), bullet);
      return false;
    }
  } else if (turn.touches(box)) {
    turn.hurt_player();
    return false;
  }
  return ++bullet.age < bullet_life;
}

}  // namespace

void use_gun(Turn& turn, Input input) {
  Player& player = turn.state.player;
  std::vector<Bullet>& bullets = turn.state.bullets;
  player.aims_up = input.up && !player.climbing;
  player.recoil = std::max(player.recoil - 1, 0);
  const bool pressed = input.fire && !player.fire_held;
  player.fire_held = input.fire;
  if (!pressed || std::ranges::count_if(bullets, &Bullet::from_player) >= most_shots_in_flight) {
    return;
  }
  const Vec way = player.aims_up ? Vec{0, -1} : Vec{player.faces_left ? -1.0 : 1.0, 0};
  // From inside the player's box, so never from beyond a wall.
  const Vec muzzle = player.position + way * 16;
  bullets.push_back({.position = muzzle, .velocity = way * shot_speed, .from_player = true});
  player.recoil = recoil_ticks;
  turn.events.add(Effect::shot, muzzle);
}

void move_bullets(Turn& turn) {
  std::vector<Bullet>& bullets = turn.state.bullets;
  auto kept = bullets.begin();
  for (Bullet& bullet : bullets) {
    if (fly(turn, bullet)) {
      *kept++ = bullet;
    }
  }
  bullets.erase(kept, bullets.end());
}

}  // namespace cliffhop::sim
