// Enemies, and the player's gun and health.
#include <catch2/generators/catch_generators.hpp>
#include <set>
#include <utility>

#include "trial.hpp"

namespace cliffhop::sim {
namespace {

using namespace test;

// The leftmost and rightmost that the first actor gets.
std::pair<double, double> beat_of(Trial& trial) {
  std::pair beat{trial.actor().box.left(), trial.actor().box.right()};
  for (int step = 0; step < 600; ++step) {
    trial.hold({}, 1);
    beat = {std::min(beat.first, trial.actor().box.left()),
            std::max(beat.second, trial.actor().box.right())};
  }
  return beat;
}

// An open floor, with the player at the left and the enemy `across` tiles away and `up` higher.
Trial facing(const EntityKind& kind, std::size_t across, std::size_t up = 0) {
  std::vector<std::string> rows(9, std::string(30, ' '));
  rows[8].assign(30, '#');
  rows[7][0] = '@';
  rows[7 - up][across] = '0';
  rows[8 - up][across] = '-';
  return adventure_on(rows, {kind});
}

TEST_CASE("the gun fires once a press, forward or up, with four shots in flight for 2 s") {
  Trial trial = adventure_on({"               @               ", std::string(31, '#')});
  trial.hold({.fire = true}, 10);
  trial.hold({.left = true}, 1);
  trial.shoot();
  trial.shoot(true);
  const std::vector<Bullet>& bullets = trial.state.bullets;
  REQUIRE(bullets.size() == 3);
  CHECK(bullets[0].velocity == Vec{14, 0});
  CHECK(bullets[1].velocity == Vec{-14, 0});
  CHECK(bullets[2].velocity == Vec{0, -14});
  trial.shoot();
  trial.shoot();
  CHECK(trial.seen[Effect::shot] == 4);
  trial.hold({}, 99 - trial.state.tick);
  CHECK(bullets.size() == 4);
  trial.hold({}, 1);
  CHECK(bullets.size() == 3);
}

TEST_CASE("a bullet stops at a wall, and the classic player has no gun") {
  Trial trial = adventure_on({"@#0 ", "####"}, {Muncher{}});
  trial.hold({.right = true}, 10);
  trial.shoot();
  CHECK(trial.seen[Effect::ricochet] == 1);
  CHECK(trial.state.bullets.empty());
  Trial classic{world_of(Rules::classic, {"   ", " @ ", "###"})};
  classic.shoot();
  CHECK(classic.seen[Effect::shot] == 0);
}

TEST_CASE("an enemy flashes when hit, explodes at its last hit, and scores") {
  const auto [kind, hits, points] = GENERATE(table<EntityKind, int, int>(
      {{Muncher{}, 2, 100}, {Bat{}, 1, 100}, {GreenSoldier{}, 3, 200}, {BlueSoldier{}, 3, 300}}));
  Trial trial = adventure_on({"########", "@     0 ", "########"}, {kind});
  for (int hit = 1; hit < hits; ++hit) {
    trial.shoot();
    trial.hold_until({}, Effect::hit);
    CHECK(trial.actor().flash > 0);
  }
  trial.state.multiplier = 2;
  trial.state.player.immunity = 1000;
  trial.shoot();
  trial.hold_until({}, Effect::explosion);
  CHECK(!trial.actor().is_present());
  CHECK(trial.state.score == 2 * points);
  CHECK(trial.state.multiplier == 3);
  trial.state.player.immunity = 0;
  trial.state.bullets.clear();
  trial.seen.clear();
  trial.hold({.right = true}, 200);
  CHECK(trial.seen.empty());
}

TEST_CASE("touching an enemy costs a heart each 1.5 s, and the last sends the player back") {
  const EntityKind kind =
      GENERATE(as<EntityKind>(), Muncher{}, Bat{}, GreenSoldier{}, BlueSoldier{}, Alien{});
  Trial trial = adventure_on({"###", "#0#", "###", "@  ", "###"}, {kind});
  trial.state.player.position = {96, 100};
  trial.state.multiplier = 4;
  trial.hold_until({}, Effect::hurt);
  CHECK(trial.state.player.health == 2);
  CHECK(trial.state.multiplier == 1);
  CHECK(trial.hold_until({}, Effect::hurt) == 75);
  CHECK(trial.hold_until({}, Effect::sent_back) == 75);
  CHECK(trial.at() == trial.world.start);
  CHECK(trial.state.player.health == full_health);
}

TEST_CASE("a muncher falls to the ground, and turns at edges, walls and spikes") {
  for (const char* const end : {"   ", "  #", "  ^"}) {
    const std::string floor = end[2] == ' ' ? " ###  #" : " #### #";
    Trial trial = adventure_on({"  0    ", std::string("  ") + end + " @", floor}, {Muncher{}});
    CHECK(beat_of(trial) == std::pair(64.0, 256.0));
    CHECK(trial.actor().box.bottom() == 128);
  }
}

TEST_CASE("a bat flies three tiles each way, or to a wall, and keeps its height") {
  Trial open = facing(Bat{}, 10, 4);
  CHECK(beat_of(open) == std::pair(7.5 * 64 - 24, 13.5 * 64 + 24));
  CHECK(std::abs(open.actor().box.centre.y - open.actor().home.y) <= 32);
  Trial walled = adventure_on({"#####  ", "# 0 # @", "#######"}, {Bat{}});
  CHECK(beat_of(walled) == std::pair(64.0, 256.0));
}

TEST_CASE("a soldier takes aim, fires bursts of two to four, and waits 2 s") {
  Trial trial = facing(GENERATE(as<EntityKind>(), GreenSoldier{}, BlueSoldier{}), 8);
  trial.state.player.immunity = 100'000;
  CHECK(trial.hold_until({}, Effect::enemy_shot) == 26);
  std::set<int> bursts;
  for (int shots = 1, total = 0; total < 60; ++total, ++shots) {
    if (const int pause = trial.hold_until({}, Effect::enemy_shot); pause > 10) {
      CHECK(pause == 126);
      bursts.insert(std::exchange(shots, 0));
    }
  }
  CHECK(bursts == std::set{2, 3, 4});
}

TEST_CASE("what each soldier sees") {
  const auto fires = [](Trial trial) {
    trial.hold({}, 100);
    return trial.seen[Effect::enemy_shot] > 0;
  };
  for (const EntityKind& kind : std::vector<EntityKind>{GreenSoldier{}, BlueSoldier{}}) {
    const bool is_blue = std::holds_alternative<BlueSoldier>(kind);
    CHECK(fires(facing(kind, 10)));
    CHECK(!fires(facing(kind, 11)));
    CHECK(fires(facing(kind, 6, 5)) == is_blue);
    CHECK(!fires(facing(kind, 6, 6)));
    CHECK(!fires(adventure_on({"@ #  0", "######"}, {kind})));
    Trial behind = facing(kind, 10);
    behind.state.player.position.x = 16 * tile_size;
    CHECK(fires(behind) == is_blue);
    behind.state.player.position.x = 12 * tile_size;
    CHECK(fires(behind));
  }
}

TEST_CASE("a green soldier fires level, and a blue one at the player") {
  Trial green = facing(GreenSoldier{}, 8);
  green.hold_until({}, Effect::enemy_shot);
  CHECK(green.state.bullets.at(0).velocity == Vec{-8, 0});
  green.hold_until({}, Effect::hurt);
  Trial blue = facing(BlueSoldier{}, 6, 5);
  blue.hold_until({}, Effect::enemy_shot);
  CHECK(blue.state.bullets.at(0).velocity.y > 4);
  CHECK(blue.hold_until({}, Effect::hurt) < 80);
}

TEST_CASE("an alien arrives, sweeps, drops a row at each edge, and stays on the floor") {
  Trial trial = adventure_on({"  0  #@", "     ##", "     ##", "#######"}, {Alien{}});
  CHECK(!trial.actor().is_present());
  CHECK(trial.hold_until({}, Effect::arrival) > ticks_per_second);
  std::set<double> rows;
  for (int step = 0; step < 800; ++step) {
    trial.hold({}, 1);
    const Actor& alien = trial.actor();
    if (alien.moved.x != 0) {
      rows.insert(alien.box.centre.y);
    } else if (alien.moved.y != 0) {
      REQUIRE((alien.box.left() == 0 || alien.box.right() == 5 * tile_size));
    }
  }
  CHECK(rows == std::set<double>{32, 96, 160, 170});
}

TEST_CASE("aliens wait for the player, come at different times, and return from a pit") {
  Trial far = facing(Alien{}, 20, 5);
  far.hold({}, 500);
  CHECK(far.seen[Effect::arrival] == 0);
  Trial trial = adventure_on({"0000#@", "    ##"}, {Alien{}});
  std::set<Ticks> arrivals;
  for (int count = 0; count < 8; ++count) {
    trial.hold_until({}, Effect::arrival);
    arrivals.insert(trial.state.tick);
  }
  CHECK(arrivals.size() == 8);
}

TEST_CASE("waves come in order, and the goal opens after the last") {
  Trial trial = adventure_on({"@0      1 2 2 ", "##############"}, {Goal{}, Alien{5}, Alien{2}});
  trial.state.player.immunity = 100'000;
  trial.hold({.right = true}, 8);
  CHECK(trial.state.waves == Waves{2, 5, 2});
  CHECK(trial.actor().phase == Phase::resting);
  while (!trial.state.finish && trial.state.tick < 3000) {
    REQUIRE(trial.actor(1).is_present() <= (trial.seen[Effect::explosion] >= 2));
    trial.shoot();
  }
  CHECK(trial.seen[Effect::explosion] == 3);
  CHECK(trial.seen[Effect::wave] == 2);
  CHECK(trial.seen[Effect::goal_opened] == 1);
  CHECK(trial.state.finish);
  CHECK(trial.state.score == 100 + 200 + 300);
}

TEST_CASE("an enemy placed in a wall steps out, or is left out and holds up no wave") {
  World world = world_of(Rules::adventure, {"@    ", "#####", "#####", "#####"});
  world.entities = {{Muncher{}, cell_box(3, 1)}, {Alien{1}, cell_box(3, 3)}};
  Trial trial{world};
  CHECK(trial.actor(0).box.bottom() == tile_size);
  trial.hold({}, 400);
  CHECK(!trial.actor(1).is_present());
  CHECK(trial.state.waves.are_beaten());
}

}  // namespace
}  // namespace cliffhop::sim
