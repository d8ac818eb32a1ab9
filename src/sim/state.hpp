#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "sim/world.hpp"

// All that changes during play. A new field also goes into hash.cpp, which fails to compile
// without.
namespace cliffhop::sim {

using Ticks = std::int32_t;
inline constexpr Ticks ticks_per_second = 50;
inline constexpr int full_health = 3;
inline constexpr Ticks immunity_ticks = 75;

// A place in World::entities, and the same place in State::actors.
using EntityIndex = std::uint32_t;

// Half the width and height of the player's box.
constexpr Vec player_half(Rules rules) {
  return rules == Rules::classic ? Vec{32, 32} : Vec{24, 28};
}

struct Player {
  Vec position;
  Vec velocity;
  bool faces_left = false;
  bool aims_up = false;
  bool grounded = false;
  bool climbing = false;
  bool launched = false;  // Rising from a trampoline, which letting go of jump does not cut short.
  bool jump_held = false;
  bool fire_held = false;
  Ticks ledge_grace = 0;  // Left in which to jump after losing the ground.
  Ticks jump_grace = 0;   // Left in which an early press still counts.
  Ticks recoil = 0;       // Left of the firing pose.
  Ticks immunity = 0;     // Left of blinking after a hit.
  Ticks daze = 0;         // Left of ignoring the keys after being sent back.
  int health = full_health;
  std::optional<EntityIndex> riding;  // The moving platform underfoot.
  bool operator==(const Player&) const = default;
};

enum class Phase : std::uint8_t {
  absent,   // Not drawn: a dead enemy, an alien yet to arrive, a shattered spike.
  idle,     // Also all that only walks, flies or shuttles.
  warning,  // A spike shakes, a soldier takes aim, an alien fades in.
  active,   // A spike falls, a soldier fires, an alien drops a row, a button is down, a trampoline
            // springs, a sign is being read, a checkpoint is the current one.
  resting,  // A soldier reloads, a goal is shut until the last wave falls, a teleport waits for the
            // player to step off.
};

// An entity in play. Its kind is that of the world's entity with the same index.
struct Actor {
  Box box;
  Vec home;   // The box's first centre: an entity's own art is drawn shifted by as much as it left.
  Vec moved;  // In the last tick, for drawing between ticks.
  Phase phase = Phase::idle;
  bool faces_left = false;
  Ticks age = 0;    // In this phase.
  Ticks flash = 0;  // Left of flashing red after a hit.
  int health = 0;   // Enemies only.
  int count = 0;    // The kind's own: shots left in a burst, ticks until arrival, and so on.

  bool operator==(const Actor&) const = default;
  bool is_present() const { return phase != Phase::absent; }
  void enter(Phase next) {
    phase = next;
    age = 0;
  }
  void stay_in(Phase next) {
    if (phase != next) {
      enter(next);
    }
  }
};

inline constexpr double shot_speed = 14;  // Of the player's bullets.

struct Bullet {
  static constexpr Vec half{6, 6};

  Vec position;
  Vec velocity;
  Ticks age = 0;
  bool from_player = false;
  bool operator==(const Bullet&) const = default;
};

struct Waves {
  int current = 0;  // 0 until the player has come near the first.
  int last = 0;     // 0 in a level without waves.
  int aliens_left = 0;

  bool operator==(const Waves&) const = default;
  bool are_beaten() const { return current == last && aliens_left == 0; }
};

// Apart from `tick` and `best`, a restart gives the first state again.
struct State {
  Ticks tick = 0;
  Player player;
  Vec checkpoint;
  std::optional<Ticks> clock_start;
  std::optional<Ticks> finish;
  std::optional<Ticks> best;

  std::vector<Actor> actors;
  std::vector<Bullet> bullets;
  std::vector<std::uint32_t> cleared;  // The World::index of each opened door, in order.
  std::optional<EntityIndex> message;  // The one being read.
  Waves waves;
  int score = 0;
  int multiplier = 1;  // Of the next kill's points. Kills raise it, and being hurt resets it.
  std::uint32_t random = 0;

  bool operator==(const State&) const = default;
};

// Whether a button has cleared the cell, so that its art is to be left out.
inline bool is_cleared(const World& world, const State& state, int column, int row) {
  return world.contains(column, row) &&
         std::ranges::binary_search(state.cleared, world.index(column, row));
}

}  // namespace cliffhop::sim
