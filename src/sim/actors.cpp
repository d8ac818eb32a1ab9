#include "sim/actors.hpp"

#include "sim/terrain.hpp"

namespace cliffhop::sim {
namespace {

enum class Anchor : std::uint8_t { top, middle, bottom };

struct Build {
  Vec size;  // 0 keeps the placed box's width or height.
  Anchor anchor = Anchor::bottom;
  bool meets_walls = false;
  int health = 0;
  int points = 0;
  Phase phase = Phase::idle;
};

// One row for each kind of entity: a kind that is missing here does not compile.
struct Builds {
  using enum Anchor;
  // clang-format off
  Build operator()(const PlayerStart& /*kind*/) const    { return {}; }
  Build operator()(const Checkpoint& /*kind*/) const     { return {}; }
  Build operator()(const Spikes& /*kind*/) const         { return {}; }
  Build operator()(const Water& /*kind*/) const          { return {}; }
  Build operator()(const ResetZone& /*kind*/) const      { return {}; }
  Build operator()(const Teleport& /*kind*/) const       { return {}; }
  Build operator()(const Goal& /*kind*/) const           { return {}; }
  Build operator()(const Message& /*kind*/) const        { return {}; }
  Build operator()(const Trampoline& /*kind*/) const     { return {{0, 32}}; }
  Build operator()(const Button& /*kind*/) const         { return {{0, 24}}; }
  Build operator()(const MovingPlatform& /*kind*/) const { return {{0, 24}, top}; }
  Build operator()(const FallingSpike& /*kind*/) const   { return {{40, 56}, top, true}; }
  Build operator()(const Muncher& /*kind*/) const        { return {{52, 44}, bottom, true, 2, 100}; }
  Build operator()(const Bat& /*kind*/) const            { return {{48, 36}, middle, true, 1, 100}; }
  Build operator()(const GreenSoldier& /*kind*/) const   { return {{44, 60}, bottom, true, 3, 200}; }
  Build operator()(const BlueSoldier& /*kind*/) const    { return {{44, 60}, bottom, true, 3, 300}; }
  Build operator()(const Alien& /*kind*/) const          { return {{52, 44}, middle, true, 1, 100, Phase::absent}; }
  // clang-format on
};

Box fitted(const Build& build, const Box& place) {
  const Vec half{build.size.x > 0 ? build.size.x / 2 : place.half.x,
                 build.size.y > 0 ? build.size.y / 2 : place.half.y};
  const double y = build.anchor == Anchor::top      ? place.top() + half.y
                   : build.anchor == Anchor::bottom ? place.bottom() - half.y
                                                    : place.centre.y;
  return {{place.centre.x, y}, half};
}

std::optional<Box> clear_of_walls(const World& world, const Build& build, const Box& wanted) {
  const Terrain terrain(world);
  const auto fits = [&](const Box& box) {
    return box.left() >= 0 && box.right() <= world.size().x && box.bottom() > 0 &&
           box.top() < world.size().y && !terrain.is_blocked(box);
  };
  if (fits(wanted)) {
    return wanted;
  }
  constexpr Vec tile{tile_size, tile_size};
  const Vec own{1.0 * tile_of(wanted.centre.x), 1.0 * tile_of(wanted.centre.y)};
  for (const Vec step : {Vec{0, 0}, Vec{0, -1}, Vec{0, 1}, Vec{-1, 0}, Vec{1, 0}}) {
    if (const Box box = fitted(build, Box::from_corner((own + step) * tile, tile)); fits(box)) {
      return box;
    }
  }
  return std::nullopt;
}

}  // namespace

Actor first_actor(const World& world, const Entity& entity) {
  const Build build = std::visit(Builds(), entity.kind);
  const Box wanted = fitted(build, entity.box);
  const auto box = build.meets_walls ? clear_of_walls(world, build, wanted) : wanted;
  if (!box) {
    return {.box = wanted, .home = wanted.centre, .phase = Phase::absent};
  }
  return {.box = *box,
          .home = box->centre,
          .phase = build.phase,
          .faces_left = build.health > 0 && world.start.x < box->centre.x,
          .health = build.health};
}

bool has_room(const World& world, const Entity& entity) {
  const Actor actor = first_actor(world, entity);
  return actor.is_present() || actor.health > 0;
}

int points_for(const EntityKind& kind) { return std::visit(Builds(), kind).points; }

}  // namespace cliffhop::sim
