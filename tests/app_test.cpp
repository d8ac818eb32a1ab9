#include "app/game.hpp"
#include "app/pacer.hpp"
#include "support.hpp"

namespace cliffhop::app {
namespace {

using namespace test;

TEST_CASE("a replay reads the same however it was saved, and survives writing") {
  const Replay clean = parse_replay("r", "level a b.map\n30\n8 right jump\n");
  CHECK(clean.level == "a b.map");
  CHECK(clean.holds == std::vector<Replay::Hold>{{30, {}}, {8, {.right = true, .jump = true}}});
  CHECK(parse_replay("r", "# run\r\nLEVEL a b.map # x\r\n\r\n 30,,\r8\tJump, RIGHT # go") == clean);
  CHECK(parse_replay("r", "level\u00A0\"a b.map\" # x\n30\n8\u00A0right\u00A0jump") == clean);
  CHECK(parse_replay("r", to_text(clean)) == clean);
  const Replay odd{.level = "./a\u00A0b #2", .holds = clean.holds};
  CHECK(parse_replay("r", to_text(odd)) == odd);
}

TEST_CASE("a bad replay is refused with its line and cause") {
  CHECK_THROWS_WITH(parse_replay("r", "# nothing\n"), Has("r: the replay is empty"));
  CHECK_THROWS_WITH(parse_replay("r", "1\n2 hop"), Has("r:2: \"hop\" is not a key"));
  CHECK_THROWS_WITH(parse_replay("r", "-3 left"), Has("r:1: \"-3\""));
  CHECK_THROWS_WITH(parse_replay("r", "4000000\n4000000"),
                    Has("r:2: the replay is over the limit"));
  CHECK_THROWS_WITH(parse_replay("r", "cliffhop-replay 2\n1"), Has("newer Cliffhop"));
  CHECK_THROWS_WITH(parse_replay("r", "check 9 0123456789abcdef\n1"), Has("ends at tick 1"));
}

TEST_CASE("R8: the speed is 50 ticks a second at any refresh rate, and a stall is not made up") {
  for (const int hertz : {24, 60, 144, 240}) {
    Pacer pacer;
    int ticks = 0;
    for (int frame = 0; frame < 10 * hertz; ++frame) {
      ticks += pacer.ticks_due(1.0 / hertz);
    }
    CHECK(std::abs(ticks - 500) <= 1);
    CHECK(pacer.ticks_due(30) == Pacer::most_ticks_a_frame);
    CHECK(pacer.ticks_due(0) == 0);
  }
}

TEST_CASE("the cameras follow both axes and stop at the level's edges") {
  CHECK(follow(CameraMode::fixed, {}, {300, 40}) == Vec{300, 40});
  CHECK(follow(CameraMode::zone, {}, {90, -130}) == Vec{0, -30});
  CHECK(follow(CameraMode::fluid, {}, {200, -100}) == Vec{10, -5});
  CHECK(keep_inside({0, 5000}, {100, 60}, {1000, 500}) == Vec{50, 470});
  CHECK(keep_inside({0, 0}, {100, 60}, {40, 20}) == Vec{20, -10});
}

TEST_CASE("times show as mm:ss and mm:ss:cc") {
  CHECK(running_time(3099) == "01:01");
  CHECK(exact_time(3099) == "01:01:98");
}

TEST_CASE("a level's warnings all show on the screen") {
  const Scratch scratch;
  const Assets assets;
  Game game(assets);
  game.open(scratch.write("a.tmx", R"(<map width="2" height="2" tilewidth="8" tileheight="8"/>)"));
  CHECK_THAT(game.hud().notice, Has("a.tmx: there is nothing to stand on") && Has("no start") &&
                                    !Has(scratch.path("")));
}

TEST_CASE("a level that changes on disk reloads, and a broken edit leaves it running") {
  const Scratch scratch;
  const Assets assets;
  Game game(assets, Run(open_level(assets, scratch.write("a.map", short_course))), {}, {});
  game.tick({});
  const Vec before = game.player_at(1);
  scratch.write("a.map", "0 300\n");
  game.reload_if_changed();
  CHECK_THAT(game.hud().notice, Has("a.map:1"));
  CHECK(game.run().world().height == 3);
  scratch.write("a.map", join(short_course, "1 1 1 1 1 1 1 1\n"));
  game.reload_if_changed();
  CHECK(game.run().world().height == 4);
  CHECK(game.player_at(1) == before);
}

}  // namespace
}  // namespace cliffhop::app
