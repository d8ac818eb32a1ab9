// Saves and replays hold these hashes: what goes into them may change only with `rules_version`.
// Each value is taken apart by a structured binding, so that a new field does not compile until it
// is added here.
#include "base/hash.hpp"

#include <bit>

#include "sim/tick.hpp"

namespace cliffhop::sim {
namespace {

class Digest {
 public:
  template <class... Values>
  void add(const Values&... values) {
    (one(values), ...);
  }
  std::string hex() const { return hash_.hex(); }

 private:
  template <class Whole>
    requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
  void one(Whole value) {
    hash_.add(static_cast<std::uint64_t>(value));
  }
  void one(double value) { hash_.add(std::bit_cast<std::uint64_t>(value)); }
  void one(Vec vec) { add(vec.x, vec.y); }
  void one(const Box& box) { add(box.centre, box.half); }

  template <class Value>
  void one(const std::optional<Value>& value) {
    add(value.has_value(), value.value_or(Value{}));
  }

  template <class Value>
  void one(const std::vector<Value>& values) {
    one(values.size());
    for (const Value& value : values) {
      one(value);
    }
  }

  // A message's words and a goal's next level are no part of the layout.
  void one(Entity entity) {
    add(entity.kind.index(), entity.box);
    if (const Vec* const target = entity.target()) {
      one(*target);
    } else if (const auto* const alien = std::get_if<Alien>(&entity.kind)) {
      one(alien->wave);
    } else if (const auto* const message = std::get_if<Message>(&entity.kind)) {
      one(message->readable);
    }
  }

  void one(const World& world) {
    const auto& [rules, width, height, cells, entities, start, jump] = world;
    add(rules, width, height, cells, entities, start, jump.up, jump.across);
  }

  void one(const Player& player) {
    const auto& [position, velocity, faces_left, aims_up, grounded, climbing, launched, jump_held,
                 fire_held, ledge_grace, jump_grace, recoil, immunity, daze, health, riding] =
        player;
    add(position, velocity, faces_left, aims_up, grounded, climbing, launched, jump_held, fire_held,
        ledge_grace, jump_grace, recoil, immunity, daze, health, riding);
  }

  void one(const Actor& actor) {
    const auto& [box, home, moved, phase, faces_left, age, flash, health, count] = actor;
    add(box, home, moved, phase, faces_left, age, flash, health, count);
  }

  void one(const Bullet& bullet) {
    const auto& [position, velocity, age, from_player] = bullet;
    add(position, velocity, age, from_player);
  }

  void one(const Waves& waves) {
    const auto& [current, last, aliens_left] = waves;
    add(current, last, aliens_left);
  }

  void one(const State& state) {
    const auto& [tick, player, checkpoint, clock_start, finish, best, actors, bullets, cleared,
                 message, waves, score, multiplier, random] = state;
    add(tick, player, checkpoint, clock_start, finish, best, actors, bullets, cleared, message,
        waves, score, multiplier, random);
  }

  Hash hash_;
};

template <class Value>
std::string digest_of(const Value& value) {
  Digest digest;
  digest.add(value);
  return digest.hex();
}

}  // namespace

std::string hash(const World& world) { return digest_of(world); }
std::string hash(const State& state) { return digest_of(state); }

}  // namespace cliffhop::sim
