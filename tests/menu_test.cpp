// The menus, as the values that a front end draws.
#include <random>

#include "driver.hpp"

namespace cliffhop::app {
namespace {

using namespace test;

TEST_CASE("the title leads into the first level, by keys or by gamepad") {
  for (const Control confirm : {Control(Key::enter), Control(Key::space), Control(Button::a)}) {
    Game game = game_at_title();
    CHECK(labels_of(game) == "Play, Levels, Options, Credits, Quit");
    CHECK(game.music() == Music::menu);
    game.press(confirm);
    CHECK(game.is_playing());
    CHECK(game.run().source().name == campaign(game_data()).front());
    CHECK(game.hud().banner == read_campaign(game_data()).front().title);
    CHECK(game.tick().menu == std::vector{MenuSound::confirm});
    for (int tick = 0; tick < 50; ++tick) {
      REQUIRE(!game.tick().ticks.at(0).has(sim::Effect::jump));  // Though it is still held.
    }
  }
}

TEST_CASE("the selection wraps and repeats, and going back from the title offers Quit") {
  Game game = game_at_title();
  tap(game, {Key::w});
  CHECK(selected_row(game).label == "Quit");
  game.press(Button::stick_down);
  wait(game, 19);
  CHECK(selected_row(game).label == "Play");
  wait(game, 6);
  CHECK(selected_row(game).label == "Options");
  game.release(Button::stick_down);
  wait(game, 50);
  CHECK(menu_of(game).hint == "A selects");
  tap(game, {Button::a, Button::b});
  CHECK(selected_row(game).label == "Options");
  tap(game, {Key::escape, Key::escape});
  CHECK(!game.wants_to_quit());
  tap(game, {Key::enter});
  CHECK(game.wants_to_quit());
}

TEST_CASE("the level behind the title plays once, unheard, and then nothing changes") {
  Game game = game_at_title();
  CHECK(game.tick().is_backdrop);
  for (int frame = 0; frame < 10000 && game.is_moving(); ++frame) {
    game.advance(0.1);
  }
  CHECK(game.run().state().finish);
  CHECK(game.take_changed());
  game.advance(60);
  CHECK(!game.take_changed());
  CHECK(game.seconds_to_wait() >= 0.25);
  tap(game, {Key::enter});
  CHECK(game.advance(0.25).ticks.empty());  // The wait is not played as lost time.
  CHECK(game.advance(0.04).ticks.size() == 2);
}

TEST_CASE("finishing a level gives it a time and a medal, and opens the next two") {
  const auto levels = read_campaign(game_data());
  Game game = game_at_title();
  choose_row(game, Item::levels);
  REQUIRE(menu_of(game).rows.size() == levels.size());
  game.tick();
  tap(game, {Key::down, Key::enter});
  CHECK(selected_row(game).locked);
  CHECK(game.run().source().name == levels.at(1).name);
  CHECK(game.tick().menu == std::vector{MenuSound::move, MenuSound::refuse});

  finish_level(game, game_data(), levels[0].name);
  CHECK(labels_of(game) == "Next level, Retry, Watch replay, Levels, Title screen");
  CHECK(menu_of(game).medal == Medal::gold);
  const std::string time = fact_of(game, "Time");
  choose_row(game, Item::levels);
  const auto rows = menu_of(game).rows;
  CHECK(rows[0].value == time);
  CHECK(rows[0].medal == Medal::gold);
  CHECK((!rows.at(1).locked && !rows.at(2).locked && rows.at(3).locked));
  game.go_to_title();
  CHECK(selected_row(game).label == "Continue");
  tap(game, {Key::enter});
  CHECK(game.run().source().name == levels[1].name);
}

TEST_CASE("gold is par, and silver half as long again") {
  CHECK(medal_for(100, 100) == Medal::gold);
  CHECK(medal_for(101, 100) == Medal::silver);
  CHECK(medal_for(150, 100) == Medal::silver);
  CHECK(medal_for(151, 100) == Medal::bronze);
}

TEST_CASE("the campaign runs from the title to its ending") {
  const auto names = campaign(game_data());
  Game game = game_at_title();
  choose_row(game, Item::play);
  for (const std::string& name : names) {
    REQUIRE(game.run().source().name == name);
    finish_level(game, game_data(), name);
    choose_row(game, Item::next);
  }
  CHECK(menu_of(game).screen == Screen::ending);
  CHECK(game.music() == Music::ending);
  CHECK(fact_of(game, "Levels") == join(names.size(), " of ", names.size()));
  CHECK(!fact_of(game, "Best times together").empty());
  choose_row(game, Item::credits);
  CHECK(fact_of(game, "Font") == "DejaVu Sans");
}

TEST_CASE("a pause stops the world, and losing the focus pauses play but not a replay") {
  const Scratch scratch;
  const std::string level = scratch.write("c.map", short_course);
  Game game = game_in(level);
  game.press(Key::left);
  wait(game, 3);
  game.lose_focus();
  wait(game, 10);
  CHECK(labels_of(game) == "Resume, Restart, Options, Levels, Title screen, Quit");
  CHECK(game.run().state().tick == 3);
  tap(game, {Button::down, Button::start});
  wait(game, 10);
  CHECK(game.run().recording()->holds == std::vector<Replay::Hold>{{3, {.left = true}}, {10, {}}});
  tap(game, {Key::r});
  CHECK(game.run().state().tick == 0);

  Game watched(game_data(), Run(open_level(game_data(), level), parse_replay("r", "5")));
  watched.lose_focus();
  wait(watched, 5);
  CHECK(watched.wants_to_quit());
}

TEST_CASE("every option changes its setting, and is there the next time") {
  const Scratch scratch;
  Game game = game_at_title(Profile(scratch.path("")));
  choose_row(game, Item::options);
  while (selected_row(game).kind != RowKind::action) {
    const Row before = selected_row(game);
    tap(game, {Key::right});
    CHECK(selected_row(game).value != before.value);
    tap(game, {Key::left});
    CHECK(selected_row(game) == before);
    tap(game, {Key::left, Key::down});
  }
  const Settings& now = game.settings();
  CHECK((now.music_volume == 60 && now.effects_volume == 70 && now.camera == CameraMode::zone));
  CHECK((!now.ghost && now.full_screen && now.frame_limit == 144));
  CHECK(game_data().find(game.skin_asset()));
  CHECK(game_at_title(Profile(scratch.path(""))).settings() == now);
  game.set_windowless();
  CHECK(labels_of(game) == "Music, Effects, Camera, Ghost, Keyboard, Gamepad, Back");
}

TEST_CASE("a key can be rebound, cancelled and reset") {
  Game game = game_at_title();
  game.set_key_names([](Key key) { return key == Key::a ? "Q" : ""; });
  choose_row(game, Item::options);
  choose_row(game, Item::keys);
  CHECK(selected_row(game).value == "Left or Q");
  for (const Control way_out : {Control(Key::escape), Control(Button::b)}) {
    tap(game, {Key::enter});
    CHECK(menu_of(game).awaits_control);
    tap(game, {way_out});
    CHECK(selected_row(game).value == "Left or Q");
  }
  tap(game, {Key::enter});
  wait(game, 500);
  CHECK(!menu_of(game).awaits_control);

  tap(game, {Key::enter, Key::space});  // Jump's only key, so jump gets one in return.
  CHECK(selected_row(game).value == "Space or Left");
  CHECK(game.settings().action_of(Key::a) == Action::jump);
  tap(game, {Key::enter, Key::space});
  CHECK(selected_row(game).value == "Space");
  game.open(campaign(game_data()).front());
  tap(game, {Key::space});
  game.tick();
  CHECK(game.run().recording()->holds.at(0).input == sim::Input{.left = true});

  visit(game, game_data(), Screen::keys, "");
  choose_row(game, Item::defaults);
  CHECK(game.settings() == Settings{});
}

TEST_CASE("no rebinding leaves an action without a control, or takes a menu's key") {
  std::mt19937 random(3);
  Bindings buttons = Bindings::default_buttons();
  for (int round = 0; round < 2000; ++round) {
    if (const auto button = static_cast<Button>(random() % 14); !is_reserved(button)) {
      buttons.bind(static_cast<Action>(random() % action_names.size()), button);
    }
    REQUIRE(Bindings::from_text<Button>(buttons.to_text()) == buttons);
    REQUIRE(menu_command(Button::b, buttons.action_of(Button::b)) == MenuCommand::back);
  }
  CHECK(!Bindings::from_text<Key>("4, 5, 6, 7, 8, 9, 10"));
  CHECK(!Bindings::from_text<Key>("4, 5, 6, 7, 8, 9, 10, 4"));
  CHECK(!Bindings::from_text<Key>("4, 5, 6, 7, 8, 9, 10, 41"));
  CHECK(Bindings::from_text<Key>("4, 5, 6, 7, 8, 9, 10, 11"));
}

TEST_CASE("whatever is pressed or dropped, there is a world to draw and a row selected") {
  const Scratch scratch;
  const auto files = std::to_array({scratch.write("c.map", short_course), scratch.path("none"),
                                    scratch.write("c.replay", "level c.map\n40 right")});
  const auto controls = std::to_array<Control>(
      {Key::enter, Key::enter, Key::escape, Key::down, Key::down, Key::up, Key::right, Key::r,
       Key::f11, Key::c, Button::a, Button::b, Button::start, Button::stick_down});
  std::mt19937 random(11);
  Game game = game_at_title();
  std::set<Screen> seen;
  for (int step = 0; step < 1500; ++step) {
    const auto roll = random() % 100;
    if (roll < 4) {
      game.open(files.at(random() % files.size()));
    } else if (roll < 6) {
      game.lose_focus();
    } else if (roll < 16) {
      wait(game, 45, {.right = true});
    } else {
      tap(game, {controls.at(random() % controls.size())});
    }
    REQUIRE(game.run().world().width > 0);
    if (game.menu()) {
      REQUIRE(!selected_row(game).label.empty());
      seen.insert(game.menu()->screen);
    }
  }
  CHECK(seen.size() >= 6);
}

}  // namespace
}  // namespace cliffhop::app
