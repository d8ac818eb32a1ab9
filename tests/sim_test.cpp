#include "sim/movement.hpp"
#include "trial.hpp"

namespace cliffhop::sim {
namespace {

using namespace test;

TEST_CASE("a classic player stays between the sides, and restarts after falling out") {
  Trial trial{world_of(Rules::classic, {"      ", " @    ", "###   "})};
  trial.hold({.left = true}, 30);
  CHECK(trial.at().x == 32);
  while (trial.seen[Effect::sent_back] == 0 && trial.state.tick < 200) {
    trial.hold({.right = true}, 1);
  }
  CHECK(trial.seen[Effect::sent_back] == 1);
  CHECK(trial.at() == trial.world.start);
}

TEST_CASE("fall speed stops at 64") {
  std::vector<std::string> shaft(200, "   ");
  shaft[0] = " @ ";
  Trial trial{world_of(Rules::classic, shaft)};
  trial.hold({}, 120);
  CHECK(trial.state.player.velocity.y == 64);
}

TEST_CASE("a start in a wall or off the map moves to the nearest place to stand") {
  for (const Rules rules : {Rules::classic, Rules::adventure}) {
    const World world = world_of(rules, {"####  #", "####  #", "#######"});
    for (const Vec wanted : {Vec{170, 500}, Vec{100, 100}, Vec{-900, 40}}) {
      const Vec start = place_to_start(world, wanted);
      CHECK((start.x >= 4.5 * tile_size && start.x <= 5.5 * tile_size));
      CHECK(is_player_grounded(world, start));
    }
  }
}

TEST_CASE("an adventure jump follows the button, within the level's reach") {
  for (const JumpReach reach : {JumpReach{}, JumpReach{2, 4}, JumpReach{6, 9}}) {
    Trial full = adventure_on({"@                   ", "####################"});
    full.world.jump = reach;
    Trial tap = full;
    full.hold({.right = true}, 20);
    const Vec from = full.at();
    do {
      full.hold({.right = true, .jump = true}, 1);
    } while (full.at().y < from.y);
    CHECK(from.y - full.highest <= reach.up * tile_size);
    CHECK(from.y - full.highest > reach.up * tile_size - 2);
    CHECK(full.at().x - from.x <= reach.across * tile_size);
    CHECK(full.at().x - from.x > (reach.across - 0.5) * tile_size);
    tap.hold({.jump = true}, 1);
    tap.hold({}, 60);
    CHECK(from.y - tap.highest < reach.up * tile_size / 2);
  }
}

TEST_CASE("a jump counts shortly after a ledge and shortly before landing") {
  for (const int late : {2, 9}) {
    Trial trial = adventure_on({"@    ", "#    ", "     ", "     "});
    while (trial.feet() == tile_size) {
      trial.hold({.right = true}, 1);
    }
    trial.hold({}, late);
    trial.hold({.jump = true}, 1);
    CHECK(trial.seen[Effect::jump] == (late == 2 ? 1 : 0));
  }
  for (const double height : {3.0, 60.0}) {
    Trial trial = adventure_on({" ", "@", "#"});
    trial.state.player.position.y -= height;
    trial.hold({.jump = true}, 30);
    CHECK(trial.seen[Effect::jump] == (height == 3 ? 1 : 0));
  }
}

TEST_CASE("an adventurer fits a one-tile gap and ends flush with the wall") {
  Trial trial = adventure_on({"#####", "@   #", "#####"});
  trial.hold({.right = true}, 60);
  CHECK(trial.at().x + player_half(Rules::adventure).x == 4 * tile_size);
}

TEST_CASE("a one-way platform is solid from above only") {
  Trial trial = adventure_on({" ", "-", "@", "#"});
  trial.hold({.jump = true}, 80);
  CHECK(trial.feet() == tile_size);
}

TEST_CASE("a ladder holds, climbs, carries at its top and lets go") {
  Trial trial = adventure_on({"   ", " H ", " H ", "@H ", "###"});
  trial.hold({.right = true}, 8);
  trial.hold({.up = true}, 10);
  const double held = trial.feet();
  trial.hold({}, 30);
  CHECK(held == 4 * tile_size - 50);
  CHECK(trial.feet() == held);
  trial.hold({.up = true}, 60);
  CHECK(trial.feet() == tile_size);
  trial.hold({.down = true}, 60);
  CHECK(trial.feet() == 4 * tile_size);
}

TEST_CASE("a climber lines up with a narrow shaft, and leaves a ladder slowly") {
  Trial trial = adventure_on({"   ", "#H#", " H ", "@H ", "###"});
  trial.state.player.position.x = 66;
  trial.hold({.up = true}, 20);
  CHECK(trial.at().x == 96);
  Trial sideways = trial;
  sideways.hold({.right = true}, 10);
  CHECK(sideways.state.player.climbing);
  trial.hold({.up = true}, 40);
  CHECK(trial.feet() == tile_size);
}

TEST_CASE("a landing is an event, and standing is not") {
  Trial trial = adventure_on({" ", " ", "@", "#"});
  trial.hold({}, 20);
  CHECK(trial.seen.empty());
  trial.hold({.jump = true}, 100);
  CHECK(trial.seen == std::map<Effect, int>{{Effect::jump, 1}, {Effect::land, 1}});
}

}  // namespace
}  // namespace cliffhop::sim
