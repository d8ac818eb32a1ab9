#pragma once

#include "sim/events.hpp"
#include "sim/terrain.hpp"

namespace cliffhop::sim {

// One tick in progress: what an entity's behaviour may see and do.
struct Turn {
  const World& world;
  State& state;
  Events& events;
  Terrain terrain{world, state.cleared};
  Player before = state.player;  // As the tick began.
  EntityIndex index = 0;         // Of the entity that is acting.

  // These take effect once all have acted, so that the entities' order does not matter.
  bool is_player_lost = false;
  std::optional<Vec> teleport_to;
  std::optional<EntityIndex> checkpoint;
  std::vector<std::uint32_t> cleared;

  const Entity& entity() const { return world.entities[index]; }
  Box body() const { return {state.player.position, player_half(world.rules)}; }
  Box body_before() const { return {before.position, player_half(world.rules)}; }
  bool touches(const Box& box) const { return box.overlaps(body()); }
  bool steps_into(const Box& box) const { return touches(box) && !box.overlaps(body_before()); }

  // Takes one health, unless the player is immune.
  void hurt_player();
  void finish();

  // From `low` to `high`, both included.
  int random(int low, int high);

  // Lets a walker fall, and moves it sideways. Returns false if a wall stopped it.
  bool walk(Actor& actor, double speed) const;
};

}  // namespace cliffhop::sim
