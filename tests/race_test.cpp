// Results, ghosts and shared replays.
#include <malloc.h>

#include "driver.hpp"

#ifdef __SANITIZE_ADDRESS__
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();
#endif

namespace cliffhop::app {
namespace {

using namespace test;

TEST_CASE("results compare a run with the best, and its replay can be watched") {
  const Scratch scratch;
  Game game = game_in(scratch.write("c.map", short_course));
  run_short_course(game, 20);
  CHECK(menu_of(game).subtitle == "Finished!");
  CHECK(labels_of(game) == "Retry, Watch replay, Levels, Title screen");
  const std::string first = fact_of(game, "Time");
  tap(game, {Key::r});
  run_short_course(game, 45);
  CHECK(menu_of(game).subtitle == "00:00:50 behind your best");
  CHECK(fact_of(game, "Best") == first);
  choose_row(game, Item::retry);
  run_short_course(game, 15);
  CHECK(menu_of(game).subtitle == "New best, by 00:00:10!");

  const Menu results = menu_of(game);
  choose_row(game, Item::watch);
  CHECK((game.run().is_replay() && !game.menu()));
  until_menu(game, {.left = true});
  CHECK(menu_of(game).facts == results.facts);
  tap(game, {Key::enter, Key::escape});
  CHECK(menu_of(game).screen == Screen::results);
}

TEST_CASE("one level's particles do not hang over another's preview") {
  Game game = game_in("meadow");
  game.tick();
  tap(game, {Key::escape});
  CHECK(!game.tick().started_over);
  choose_row(game, Item::levels);
  CHECK(game.tick().started_over);
}

TEST_CASE("the ghost of the saved best run starts with the clock, and goes where it went") {
  const Scratch scratch;
  const std::string level = scratch.write("c.map", short_course);
  const auto elapsed = [](const Game& game) {
    return game.run().state().tick - game.run().state().clock_start.value_or(-9999);
  };
  std::map<sim::Ticks, Vec> path;
  {
    Game first = game_in(level, Profile(scratch.path("")));
    wait(first, 33);
    while (!first.run().state().finish) {
      first.tick({.right = true});
      CHECK(!first.ghost_at(1));
      path[elapsed(first)] = first.player_at(1);
    }
  }
  Game game = game_in(level, Profile(scratch.path("")));
  CHECK(!game.ghost_at(1));
  for (int attempt = 0; attempt < 2; ++attempt) {
    tap(game, {Key::r});
    while (elapsed(game) != 1) {
      game.tick({.right = true});
    }
    for (; path.contains(elapsed(game)); game.tick()) {
      REQUIRE(game.ghost_at(1));
      CHECK(game.ghost_at(1)->position == path.at(elapsed(game)));
    }
    CHECK(game.ghost_at(1)->position.x > game.player_at(1).x + 20);
  }
  tap(game, {Key::escape});
  choose_row(game, Item::options);
  choose_row(game, Item::ghost);
  CHECK(!game.ghost_at(1));
}

TEST_CASE("a best run can be dropped on a friend's game, watched and raced") {
  const Scratch scratch;
  Game mine = game_in(scratch.write("mine/c.map", short_course), Profile(scratch.path("mine/")));
  run_short_course(mine);
  scratch.output_of("mkdir gift; cp mine/replays/c-*.replay gift/run.replay; mv mine away");

  Game game = game_at_title(Profile(scratch.path("")));
  game.open(scratch.path("gift/run.replay"));
  CHECK_THAT(game.hud().notice, Has("Put the level in the replay's folder"));
  CHECK(menu_of(game).screen == Screen::title);
  scratch.write("gift/c.map", short_course);
  game.open(scratch.path("gift/run.replay"));
  until_menu(game);
  CHECK(fact_of(game, "This run") == fact_of(mine, "Time"));
  CHECK(menu_of(game).text.empty());
  CHECK(!os::status(scratch.path("save.txt")));  // A friend's time is not yours.
  choose_row(game, Item::race);
  wait(game, 14, {.right = true});
  CHECK((game.is_playing() && game.ghost_at(1)));
}

TEST_CASE("a replay names the first tick that diverges, other rules or a changed level") {
  const Scratch scratch;
  Run played(open_level(game_data(), scratch.write("c.map", short_course)));
  for (int tick = 0; tick < 300; ++tick) {
    played.tick({});
  }
  const auto told_of = [&](const Replay& replay) {
    Game game = game_at_title();
    game.open(scratch.write("r.replay", to_text(replay)));
    until_menu(game);
    return menu_of(game).text.empty() ? "" : menu_of(game).text[0];
  };
  Replay replay = *played.recording();
  CHECK(told_of(replay).empty());
  replay.holds = {{122, {}}, {178, {.left = true}}};
  CHECK(told_of(replay) == "The run differs from the recorded one at tick 123.");
  replay.marks.clear();
  CHECK_THAT(told_of(replay), Has("at tick 250."));
  replay.level_hash = "0123456789abcdef";
  CHECK_THAT(told_of(replay), Has("another layout"));
  replay.rules = 0;
  CHECK_THAT(told_of(replay), Has("under rules 0"));
}

TEST_CASE("a changed level says so, and keeps its earlier time and replay") {
  const Scratch scratch;
  const std::string level = scratch.write("c.map", short_course);
  Game before = game_in(level, Profile(scratch.path("")));
  run_short_course(before);
  const std::string time = fact_of(before, "Time");

  scratch.write("c.map", join(short_course, "1 1 1 1 1 1 1 1\n"));
  Game changed = game_in(level, Profile(scratch.path("")));
  CHECK_THAT(changed.hud().notice, Has("changed since your " + time));
  CHECK(changed.hud().best.empty());
  run_short_course(changed, 30);

  scratch.write("c.map", short_course);
  Game again = game_in(level, Profile(scratch.path("")));
  wait(again, 14, {.right = true});
  CHECK(again.hud().best == "Best " + time);
  CHECK(again.ghost_at(1));
}

std::size_t heap_in_use() {
#ifdef __SANITIZE_ADDRESS__
  return __sanitizer_get_current_allocated_bytes();
#else
  return mallinfo2().uordblks + mallinfo2().hblkhd;
#endif
}

constexpr sim::Ticks ticks_an_hour = 3600 * sim::ticks_per_second;

// Replays `lap` again and again, and compares the end of the hour with the end of the third lap.
void check_an_hour_of(const std::string& level, const Replay& lap) {
  Replay hour;
  sim::Ticks warm_up = 0;
  for (sim::Ticks ticks = 0, laps = 0; ticks < ticks_an_hour; ++laps) {
    for (Playhead playhead; !playhead.is_at_end(lap); ++ticks) {
      const bool is_first = playhead == Playhead();
      sim::Input input = playhead.next(lap);
      input.restart = is_first;
      hour.append(input, 1);
    }
    warm_up = laps < 3 ? ticks : warm_up;
  }
  Game game(game_data(), Run(open_level(game_data(), level), hour));
  wait(game, warm_up);
  const std::size_t warm = heap_in_use();
  while (!game.wants_to_quit()) {
    game.advance(0.1);
    game.hud();
  }
  const std::size_t after = heap_in_use();
  INFO(level);
  CHECK(game.run().state().tick >= ticks_an_hour);
  CHECK(warm > 0);
  CHECK(after <= warm + 4096);  // The allocator keeps a few freed blocks.
}

TEST_CASE("an hour of replayed play does not grow in memory") {
  const Scratch scratch;
  check_an_hour_of(scratch.write("c.map", short_course), parse_replay("r", "9 jump\n40 right"));
}

TEST_CASE("nor does an hour of the campaign's last two levels", "[slow]") {
  const auto names = campaign(game_data());
  for (const std::string& name : std::span(names).last(2)) {
    check_an_hour_of(name, campaign_replay(game_data(), name));
  }
}

}  // namespace
}  // namespace cliffhop::app
