#pragma once

#include "sim/state.hpp"

// The size and strength of each kind of entity.
namespace cliffhop::sim {

// The entity as play begins. An enemy in a wall or off the map moves to a free cell beside it, and
// failing that is absent with no health.
Actor first_actor(const World& world, const Entity& entity);
bool has_room(const World& world, const Entity& entity);

// What shooting it scores. Only enemies score.
int points_for(const EntityKind& kind);
inline bool is_enemy(const EntityKind& kind) { return points_for(kind) > 0; }

}  // namespace cliffhop::sim
