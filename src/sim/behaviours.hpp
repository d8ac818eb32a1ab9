#pragma once

#include "sim/turn.hpp"

// What each kind of entity does in a tick, after the player has moved. Each has its own file in
// entities/, and a kind that is missing here does not compile.
namespace cliffhop::sim {

void act(const PlayerStart& kind, Actor& actor, Turn& turn);
void act(const Checkpoint& kind, Actor& actor, Turn& turn);
void act(const Spikes& kind, Actor& actor, Turn& turn);
void act(const Water& kind, Actor& actor, Turn& turn);
void act(const ResetZone& kind, Actor& actor, Turn& turn);
void act(const Trampoline& kind, Actor& actor, Turn& turn);
void act(const FallingSpike& kind, Actor& actor, Turn& turn);
void act(const Muncher& kind, Actor& actor, Turn& turn);
void act(const Bat& kind, Actor& actor, Turn& turn);
void act(const GreenSoldier& kind, Actor& actor, Turn& turn);
void act(const BlueSoldier& kind, Actor& actor, Turn& turn);
void act(const Alien& kind, Actor& actor, Turn& turn);
void act(const Button& kind, Actor& actor, Turn& turn);
void act(const Teleport& kind, Actor& actor, Turn& turn);
void act(const MovingPlatform& kind, Actor& actor, Turn& turn);
void act(const Goal& kind, Actor& actor, Turn& turn);
void act(const Message& kind, Actor& actor, Turn& turn);

// What both soldiers do: stand, take aim on seeing the player, fire a burst, and reload.
struct Gun {
  Vec velocity;
  Ticks between_shots;
};
inline constexpr Vec soldier_sight{640, 360};
void stand_guard(Actor& actor, Turn& turn, bool sees_player, Gun gun);

// Starts each wave of aliens once the last is beaten and the player is near.
Waves first_waves(const World& world, const State& state);
void advance_waves(Turn& turn);
bool is_near_enough_to_arrive(const Actor& alien, const Turn& turn);

}  // namespace cliffhop::sim
