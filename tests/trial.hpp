#pragma once

#include <catch2/catch_test_macros.hpp>
#include <map>
#include <string>
#include <vector>

#include "sim/tick.hpp"

// Small worlds drawn in text, for tests of the rules.
namespace cliffhop::test {

inline sim::Box cell_box(double column, double row, double width = 1) {
  return sim::Box::from_corner(sim::Vec{column, row} * sim::tile_size,
                               sim::Vec{width, 1} * sim::tile_size);
}

// # solid, - one-way, H ladder, ^ spikes, S and F the lines, @ the start. A digit places that one
// of `kinds`, and entities are numbered in reading order.
inline sim::World world_of(sim::Rules rules, const std::vector<std::string>& rows,
                           const std::vector<sim::EntityKind>& kinds = {}) {
  sim::World world{rules, static_cast<int>(rows[0].size()), static_cast<int>(rows.size())};
  sim::Vec start;
  for (int y = 0; y < world.height; ++y) {
    for (int x = 0; x < world.width; ++x) {
      const char letter = rows[static_cast<std::size_t>(y)].at(static_cast<std::size_t>(x));
      start = letter == '@' ? cell_box(x, y).centre : start;
      if (letter >= '0' && letter <= '9') {
        world.entities.push_back(
            {kinds.at(static_cast<std::size_t>(letter - '0')), cell_box(x, y)});
      }
      const std::size_t kind = std::string_view(" #SF-^H").find(letter);
      world.cells.push_back(static_cast<sim::Cell>(kind == std::string::npos ? 0 : kind));
    }
  }
  world.start = sim::nearest_place_to_stand(world, start);
  return world;
}

struct Trial {
  sim::World world;
  sim::State state = sim::first_state(world);
  double highest = state.player.position.y;
  std::map<sim::Effect, int> seen;

  void hold(sim::Input input, int ticks) {
    for (; ticks > 0; --ticks) {
      for (const sim::Event& event : sim::tick(world, state, input).list) {
        ++seen[event.effect];
      }
      highest = std::min(highest, at().y);
    }
  }

  // Returns how many ticks it took.
  int hold_until(sim::Input input, sim::Effect effect) {
    const int before = seen[effect];
    int ticks = 0;
    for (; seen[effect] == before && ticks < 3000; ++ticks) {
      hold(input, 1);
    }
    REQUIRE(seen[effect] > before);
    return ticks;
  }

  void shoot(bool up = false) {
    hold({.up = up, .fire = true}, 1);
    hold({}, 1);
  }

  sim::Vec at() const { return state.player.position; }
  double feet() const { return at().y + sim::player_half(world.rules).y; }
  sim::Actor& actor(std::size_t index = 0) { return state.actors.at(index); }
};

inline Trial adventure_on(const std::vector<std::string>& rows,
                          const std::vector<sim::EntityKind>& kinds = {}) {
  return {world_of(sim::Rules::adventure, rows, kinds)};
}

}  // namespace cliffhop::test
