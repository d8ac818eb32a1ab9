// The entities that are not enemies.
#include <catch2/generators/catch_generators.hpp>

#include "trial.hpp"

namespace cliffhop::sim {
namespace {

using namespace test;

Vec middle_of(double column, double row) { return cell_box(column, row).centre; }

TEST_CASE("each hazard sends the player to the last checkpoint, dazed, with the clock running") {
  const EntityKind hazard = GENERATE(as<EntityKind>(), Water{}, ResetZone{}, Spikes{});
  Trial trial = adventure_on({"@ 0 1 ", "######"}, {Checkpoint{}, hazard});
  trial.hold_until({.right = true}, Effect::sent_back);
  CHECK(trial.seen[Effect::splash] == (std::holds_alternative<Water>(hazard) ? 1 : 0));
  trial.hold({.right = true}, 15);
  CHECK(trial.at() == Vec{160, 36});
  CHECK(trial.state.clock_start == 0);
  trial.hold_until({.right = true}, Effect::sent_back);
  CHECK(trial.seen[Effect::checkpoint] == 1);
}

TEST_CASE("spike cells and falling out send the player back too") {
  Trial spiked = adventure_on({"@ ^ ", "####"});
  CHECK(spiked.hold_until({.right = true}, Effect::sent_back) < 15);
  Trial fallen = adventure_on({"@   ", "#   "});
  fallen.hold_until({.right = true}, Effect::sent_back);
  CHECK(fallen.at() == fallen.world.start);
}

TEST_CASE("a checkpoint heals, replaces the last, and counts when jumped over but not from above") {
  Trial trial =
      adventure_on({"          ", "          ", "@0   0    ", "##########"}, {Checkpoint{}});
  trial.state.player.health = 1;
  trial.hold({.right = true}, 15);
  CHECK(trial.state.player.health == full_health);
  trial.hold_until({.right = true, .jump = true}, Effect::checkpoint);
  CHECK(trial.feet() < trial.actor(1).box.top());
  CHECK(trial.actor(0).phase == Phase::idle);
  CHECK(trial.actor(1).phase == Phase::active);

  Trial upstairs = adventure_on({"@    ", "#####", "  0  ", "#####"}, {Checkpoint{}});
  upstairs.hold({.right = true}, 50);
  CHECK(upstairs.seen[Effect::checkpoint] == 0);
}

TEST_CASE("a goal stops the clock once, and says which goal it was") {
  Trial trial = adventure_on({"0 @  0", "######"}, {Goal{}});
  trial.hold({.right = true}, 17);
  CHECK(tick(trial.world, trial.state, {.right = true}).goal == 1U);
  trial.hold({.left = true}, 100);
  CHECK(trial.state.finish == 18);
  CHECK(trial.seen[Effect::finish] == 0);
}

TEST_CASE("a trampoline throws twice as high as a jump, whatever the jump key does") {
  const Rules rules = GENERATE(Rules::classic, Rules::adventure);
  Trial jumper{world_of(rules, {"      ", "  @ 0 ", "######"}, {Trampoline{}})};
  Trial bouncer = jumper;
  jumper.hold({.jump = true}, 40);
  bouncer.hold_until({.right = true}, Effect::bounce);
  CHECK(bouncer.actor().phase == Phase::active);
  bouncer.hold({.jump = true}, 1);
  bouncer.hold({}, 50);
  const double floor = jumper.world.start.y;
  CHECK(std::abs((floor - bouncer.highest) / (floor - jumper.highest) - 2) < 0.05);
  CHECK(bouncer.actor().phase == Phase::idle);
}

TEST_CASE("a button opens its door for good, until a restart") {
  const Rules rules = GENERATE(Rules::classic, Rules::adventure);
  Trial trial{world_of(rules, {"      #  ", "01 @  #  ", "#########"},
                       {Button{middle_of(6, 0)}, Button{middle_of(6, 1)}})};
  trial.hold({.right = true}, 60);
  CHECK(trial.at().x < 6 * tile_size);
  trial.hold({.left = true}, 60);
  trial.hold({.right = true}, 100);
  CHECK(trial.at().x > 8 * tile_size);
  CHECK(trial.seen[Effect::door] == 2);
  CHECK(trial.actor().phase == Phase::active);
  CHECK(is_cleared(trial.world, trial.state, 6, 1));
  CHECK(!is_cleared(trial.world, trial.state, 6, 2));
  trial.hold({.restart = true}, 1);
  trial.hold({.right = true}, 60);
  CHECK(trial.at().x < 6 * tile_size);
}

TEST_CASE("a button that points off the map clears nothing") {
  Trial trial = adventure_on({"@0", "##"}, {Button{middle_of(-1, 2)}});
  trial.hold_until({.right = true}, Effect::button);
  CHECK(trial.state.cleared.empty());
}

TEST_CASE("a pair of teleports works both ways, once for each stepping in") {
  Trial trial = adventure_on({"@0 # 1  ", "########"},
                             {Teleport{middle_of(5, 0)}, Teleport{middle_of(1, 0)}});
  trial.hold_until({.right = true}, Effect::teleport);
  trial.hold({}, 50);
  CHECK(trial.at() == Vec{352, 36});
  trial.hold({.right = true}, 20);
  trial.hold_until({.left = true}, Effect::teleport);
  CHECK(trial.at().x == 96);
}

TEST_CASE("a teleport into a wall comes out at the nearest place to stand") {
  Trial trial = adventure_on({"@0 ### ", "#######"}, {Teleport{middle_of(5, 0)}});
  trial.hold_until({.right = true}, Effect::teleport);
  CHECK(trial.at() == Vec{416, 36});
}

TEST_CASE("a moving platform shuttles and carries its rider any way, under both rules") {
  const Rules rules = GENERATE(Rules::classic, Rules::adventure);
  const Vec way = GENERATE(Vec{3, 0}, Vec{0, 3}, Vec{0, -3}, Vec{-2, 1.3});
  std::vector<std::string> rows(10, "        ");
  rows[4][3] = '0';
  World world = world_of(rules, rows, {MovingPlatform{middle_of(3 + way.x, 4 + way.y)}});
  world.start = middle_of(3, 2.5);
  Trial trial{world};
  trial.hold({}, 20);
  bool has_arrived = false;
  bool has_returned = false;
  for (int step = 0; step < 300; ++step) {
    trial.hold({}, 1);
    const Actor& platform = trial.actor();
    REQUIRE(trial.at().x == platform.box.centre.x);
    REQUIRE(trial.feet() == platform.box.top());
    has_arrived =
        has_arrived || (platform.box.centre - platform.home - way * 64).length_squared() < 0.01;
    has_returned = has_returned || (has_arrived && platform.box.centre == platform.home);
  }
  CHECK(has_returned);
  trial.hold({.jump = true}, 1);
  CHECK(trial.seen[Effect::jump] == 1);
  CHECK(!trial.state.player.riding);
}

TEST_CASE("a moving platform is solid from above only, and leaves its rider at a wall") {
  Trial trial = adventure_on({"      ", "  #   ", "0     ", "@     ", "######"},
                             {MovingPlatform{middle_of(4, 2)}});
  trial.state.player.position.y = 2 * tile_size - 28;
  trial.hold({}, 62);
  CHECK(trial.at() == Vec{2 * tile_size - 24, 2 * tile_size - 28});
  trial.hold({}, 60);
  CHECK(trial.feet() == 4 * tile_size);

  Trial under = adventure_on({" ", "0", "@", "#"}, {MovingPlatform{middle_of(0, 1)}});
  under.hold({.jump = true}, 80);
  CHECK(under.feet() == tile_size);
}

TEST_CASE("a falling spike misses a runner, hits one who stops, and grows back") {
  Trial runner = adventure_on({"    0       ", "            ", "@           ", "############"},
                              {FallingSpike{}});
  runner.hold({}, 100);
  CHECK(runner.actor().phase == Phase::idle);
  Trial dawdler = runner;
  runner.hold_until({.right = true}, Effect::shatter);
  CHECK(runner.state.player.health == full_health);
  runner.hold({}, 149);
  CHECK(!runner.actor().is_present());
  runner.hold({}, 1);
  CHECK(runner.actor().is_present());
  CHECK(runner.actor().box.top() == 0);

  dawdler.hold_until({.right = true}, Effect::crack);
  dawdler.hold({.right = true}, 8);
  dawdler.hold_until({}, Effect::hurt);
  CHECK(dawdler.seen[Effect::shatter] == 1);
}

TEST_CASE("a falling spike does not notice a player under a roof") {
  Trial trial = adventure_on({"  0  ", "#####", "@    ", "#####"}, {FallingSpike{}});
  trial.hold({.right = true}, 60);
  CHECK(trial.seen[Effect::crack] == 0);
}

TEST_CASE("a readable message opens near its sign and closes further on") {
  const bool readable = GENERATE(true, false);
  Trial trial = adventure_on({"@   0        ", "#############"}, {Message{readable, "Owl", "Hi"}});
  trial.hold({}, 5);
  CHECK(!trial.state.message);
  trial.hold({.right = true}, 55);
  CHECK(trial.state.message.has_value() == readable);
  trial.hold({.right = true}, 40);
  CHECK(!trial.state.message);
  CHECK(trial.seen[Effect::message] == (readable ? 1 : 0));
}

TEST_CASE("a message stays shut during a wave") {
  Trial trial = adventure_on({"@   0 #1", "########"}, {Message{}, Alien{1}});
  trial.hold({.right = true}, 60);
  CHECK(trial.seen[Effect::message] == 0);
}

}  // namespace
}  // namespace cliffhop::sim
