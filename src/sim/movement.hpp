#pragma once

#include "sim/terrain.hpp"
#include "sim/tick.hpp"

// How the player moves under each rule set.
namespace cliffhop::sim {

inline constexpr double top_speed = 8;
inline constexpr double top_fall_speed = 64;

// Applies gravity and the left and right keys to the player's velocity.
void accelerate(Player& player, Input input, double gravity);

// These follow the world's own rules. A place is that of the player's centre.
bool is_player_blocked(const Terrain& terrain, Vec place);
bool is_player_grounded(const Terrain& terrain, Vec place);
bool has_room_for_player(const Terrain& terrain, Vec place);
// Moves the player by less than their own size, or as far as walls allow.
void push_player(const Terrain& terrain, Player& player, Vec by);

namespace classic {
inline constexpr double jump_speed = 21;
Cell cell_at(const Terrain& terrain, Vec point);
bool is_blocked(const Terrain& terrain, Vec centre);
bool is_grounded(const Terrain& terrain, Vec centre);
// Returns whether the player jumped.
bool move(const Terrain& terrain, Player& player, Input input);
}  // namespace classic

namespace adventure {
double jump_speed(JumpReach reach);
bool move(const Terrain& terrain, Player& player, Input input);
}  // namespace adventure

}  // namespace cliffhop::sim
