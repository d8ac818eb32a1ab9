#pragma once

#include <string>
#include <variant>

#include "sim/geometry.hpp"

namespace cliffhop::sim {

// What a level can place. Targets are centres, in units.
// clang-format off
struct PlayerStart { bool operator==(const PlayerStart&) const = default; };
struct Checkpoint { bool operator==(const Checkpoint&) const = default; };
struct Spikes { bool operator==(const Spikes&) const = default; };
struct Water { bool operator==(const Water&) const = default; };
struct ResetZone { bool operator==(const ResetZone&) const = default; };
struct Trampoline { bool operator==(const Trampoline&) const = default; };
struct FallingSpike { bool operator==(const FallingSpike&) const = default; };
struct Muncher { bool operator==(const Muncher&) const = default; };
struct Bat { bool operator==(const Bat&) const = default; };
struct GreenSoldier { bool operator==(const GreenSoldier&) const = default; };
struct BlueSoldier { bool operator==(const BlueSoldier&) const = default; };
struct Alien { int wave = 0; bool operator==(const Alien&) const = default; };
struct Button { Vec target; bool operator==(const Button&) const = default; };
struct Teleport { Vec target; bool operator==(const Teleport&) const = default; };
struct MovingPlatform { Vec target; bool operator==(const MovingPlatform&) const = default; };
struct Goal { std::string next_level; bool operator==(const Goal&) const = default; };
// clang-format on

struct Message {
  bool readable = true;
  std::string who;
  std::string text;
  bool operator==(const Message&) const = default;
};

// Level hashes hold an alternative's index, so new ones go at the end.
using EntityKind = std::variant<PlayerStart, Checkpoint, Spikes, Water, ResetZone, Trampoline,
                                FallingSpike, Muncher, Bat, GreenSoldier, BlueSoldier, Alien,
                                Button, Teleport, MovingPlatform, Goal, Message>;

struct Entity {
  EntityKind kind;
  Box box;

  // Not inline: for so wide a variant, these take longer to compile than most files that use them.
  Entity(EntityKind its_kind, Box its_box = {});
  Entity(const Entity&);
  Entity(Entity&&) noexcept;
  Entity& operator=(const Entity&);
  Entity& operator=(Entity&&) noexcept;
  ~Entity();
  bool operator==(const Entity&) const;

  template <class... Kinds>
  bool is() const {
    return (std::holds_alternative<Kinds>(kind) || ...);
  }

  // Where a button, teleport or moving platform points; null for other kinds.
  Vec* target();
};

}  // namespace cliffhop::sim
