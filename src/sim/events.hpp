#pragma once

#include "sim/state.hpp"

namespace cliffhop::sim {

// What a front end may give a sound or particles.
enum class Effect : std::uint8_t {
  restart,
  start,   // A classic clock starts.
  finish,  // Any clock stops.
  jump,
  land,
  bounce,
  shot,
  enemy_shot,
  ricochet,   // A bullet stops at a wall.
  hit,        // An enemy is hit, and lives.
  explosion,  // An enemy dies.
  hurt,       // The player is hit.
  sent_back,  // Where the player was lost; the state already has them at the checkpoint.
  splash,     // Comes with `sent_back`, in water.
  checkpoint,
  message,
  button,
  door,      // At the cleared cell.
  teleport,  // Where the player left.
  arrival,   // Where the player comes out, or an alien fades in.
  crack,     // A spike starts to shake.
  shatter,   // It hits the ground.
  wave,
  goal_opened,
};

struct Event {
  Effect effect;
  Vec position;
  bool operator==(const Event&) const = default;
};

// What happened in one tick.
struct Events {
  std::vector<Event> list;
  std::optional<EntityIndex> goal;  // The entity at which the run finished.

  void add(Effect effect, Vec position) { list.push_back({effect, position}); }
  bool has(Effect effect) const { return std::ranges::contains(list, effect, &Event::effect); }

  // The player did not travel to where they are, so a camera cuts and nothing is interpolated.
  bool moved_player_at_once() const {
    return has(Effect::restart) || has(Effect::sent_back) || has(Effect::teleport);
  }
};

}  // namespace cliffhop::sim
