// What holds for any world and any keys.
#include <random>

#include "sim/actors.hpp"
#include "sim/movement.hpp"
#include "trial.hpp"

namespace cliffhop::sim {
namespace {

using namespace test;

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}
  unsigned below(unsigned limit) { return static_cast<unsigned>(engine_() % limit); }
  bool one_in(unsigned odds) { return below(odds) == 0; }

  // Keys that change about every eighth tick.
  Input keys() {
    if (one_in(8)) {
      held_ = {one_in(2), one_in(2), one_in(4), one_in(4), one_in(3), one_in(3)};
    }
    return held_;
  }

 private:
  std::mt19937 engine_;
  Input held_;
};

// A cluttered room inside a wall one tile thick, with air around it. Platforms run into and through
// the walls, teleports point anywhere inside, and buttons clear anything but the outer wall.
constexpr Box room = Box::from_corner(Vec{2, 2} * tile_size, Vec{14, 14} * tile_size);

World cluttered_room(Dice& dice, Rules rules) {
  std::vector<std::string> rows(18, " #              # ");
  rows[0] = rows[17] = std::string(18, ' ');
  rows[1] = rows[16] = " ################ ";
  const unsigned clutter = rules == Rules::classic ? 12 : 50;
  for (unsigned count = 0; count < clutter; ++count) {
    const unsigned row = 2 + dice.below(14);
    const unsigned column = 2 + dice.below(14);
    rows[row][column] = "####-H"[dice.below(6)];
  }
  rows[14].replace(7, 3, "   ");
  rows[15].replace(7, 3, " @ ");
  World world = world_of(rules, rows);
  const auto place = [&](unsigned margin) {
    const unsigned span = (14 - 2 * margin) * tile_size;
    return Vec{(2.0 + margin) * tile_size + dice.below(span),
               (2.0 + margin) * tile_size + dice.below(span)};
  };
  for (int count = 0; count < 2; ++count) {
    for (const EntityKind& kind :
         std::vector<EntityKind>{Trampoline{}, FallingSpike{}, Muncher{}, Bat{}, GreenSoldier{},
                                 BlueSoldier{}, Alien{1}, Button{place(0)}, Button{place(0)},
                                 Teleport{place(4)}, MovingPlatform{place(0)},
                                 MovingPlatform{place(0) * 1.5 - Vec{300, 300}}, Checkpoint{}}) {
      const bool moves = is_enemy(kind) || std::holds_alternative<FallingSpike>(kind);
      if (rules == Rules::adventure || !is_enemy(kind)) {
        const bool is_flag = std::holds_alternative<Checkpoint>(kind);
        world.entities.push_back({kind,
                                  {place(is_flag ? 4
                                         : moves ? 1
                                                 : 0),
                                   {moves ? 32.0 : 96.0, 32}}});
      }
    }
  }
  world.entities.push_back({Trampoline{}, cell_box(12, 15)});
  world.entities.push_back({MovingPlatform{place(0)}, cell_box(2, 15, 4)});
  return world;
}

// Looks at every cell for itself, so as not to lean on the code under test.
bool is_in_wall(const World& world, const State& state, const Box& box) {
  for (int row = tile_of(box.top()); row <= tile_of(box.bottom()); ++row) {
    for (int column = tile_of(box.left()); column <= tile_of(box.right()); ++column) {
      if (world.at(column, row) == Cell::solid && cell_box(column, row).overlaps(box) &&
          !is_cleared(world, state, column, row)) {
        return true;
      }
    }
  }
  return false;
}

TEST_CASE("no input puts any body inside a wall or through one") {
  std::map<Effect, int> seen;
  int rides = 0;
  for (unsigned seed = 0; seed < 45; ++seed) {
    Dice dice(seed);
    World world = cluttered_room(dice, seed % 3 == 0 ? Rules::classic : Rules::adventure);
    world.jump = seed % 3 == 1 ? JumpReach{20, 2} : JumpReach{};  // Several tiles a tick.
    Trial trial{world};
    const State& state = trial.state;
    int faults = 0;
    const auto check = [&](const Box& box) {
      faults += is_in_wall(world, state, box) || !room.overlaps(box) ? 1 : 0;
    };
    // The classic rules round to whole units, so their box may reach half a unit into a wall.
    const double slack = world.rules == Rules::classic ? 0.5 : 0;
    while (faults == 0 && state.tick < 1000) {
      trial.hold(dice.keys(), 1);
      rides += state.player.riding ? 1 : 0;
      check({trial.at(), player_half(world.rules) - Vec{slack, slack}});
      for (std::size_t index = 0; index < state.actors.size(); ++index) {
        const Entity& entity = world.entities[index];
        if (state.actors[index].is_present() &&
            (is_enemy(entity.kind) || entity.is<FallingSpike>())) {
          check(state.actors[index].box);
        }
      }
      for (const Bullet& bullet : state.bullets) {
        check({bullet.position, Bullet::half});
      }
    }
    INFO("seed " << seed << ", tick " << state.tick);
    CHECK(faults == 0);
    for (const auto& [effect, count] : trial.seen) {
      seen[effect] += count;
    }
  }
  // The rooms did put all this to the test.
  CHECK(rides > 1000);
  for (const Effect effect : {Effect::teleport, Effect::door, Effect::bounce, Effect::enemy_shot,
                              Effect::ricochet, Effect::shatter, Effect::sent_back}) {
    CHECK(seen[effect] > 20);
  }
}

TEST_CASE("after a restart, the same keys give the same run") {
  Dice dice(7);
  Trial fresh{cluttered_room(dice, Rules::adventure)};
  Trial used = fresh;
  while (used.state.tick < 700) {
    used.hold(dice.keys(), 1);
  }
  used.hold({.restart = true}, 1);
  fresh.hold({}, 1);
  while (fresh.state.tick < 700) {
    const Input input = dice.keys();
    used.hold(input, 1);
    fresh.hold(input, 1);
  }
  used.state.tick -= 700;
  used.state.clock_start = 0;
  CHECK(used.state == fresh.state);
  CHECK(hash(used.state) == hash(fresh.state));
}

TEST_CASE("the hash notices a change in any part of the state") {
  Trial trial = adventure_on({"@   0", "#####"}, {Muncher{}});
  trial.shoot();
  for (void (*const change)(State&) : std::initializer_list<void (*)(State&)>{
           [](State& state) { ++state.player.immunity; },
           [](State& state) { state.player.riding = 0; },
           [](State& state) { state.actors[0].box.centre.x += 1e-9; },
           [](State& state) { state.bullets[0].from_player = false; },
           [](State& state) { state.cleared.push_back(0); },
           [](State& state) { state.message = 0; }, [](State& state) { ++state.waves.current; },
           [](State& state) { ++state.score; }, [](State& state) { ++state.random; }}) {
    State changed = trial.state;
    change(changed);
    CHECK(hash(changed) != hash(trial.state));
  }
}

TEST_CASE("an hour of play leaves the state no larger", "[slow]") {
  Dice dice(2);
  Trial trial{cluttered_room(dice, Rules::adventure)};
  std::size_t most_bullets = 0;
  while (trial.state.tick < 60 * 60 * ticks_per_second) {
    trial.hold(dice.keys(), 1);
    most_bullets = std::max(most_bullets, trial.state.bullets.size());
  }
  CHECK(most_bullets <= 4 + 4 * 4);  // The player's, and a burst from each soldier.
  CHECK(trial.state.cleared.size() <= 4);
  CHECK(trial.state.actors.size() == trial.world.entities.size());
}

}  // namespace
}  // namespace cliffhop::sim
