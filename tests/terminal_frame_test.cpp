// The terminal's frames and keys, with no terminal.
#include <set>

#include "app/campaign.hpp"
#include "app/tour.hpp"
#include "support.hpp"
#include "terminal/frame.hpp"
#include "terminal/glyphs.hpp"
#include "terminal/idle_budget.hpp"
#include "terminal/key_decoder.hpp"
#include "terminal/keyboard.hpp"
#include "terminal/world_view.hpp"

namespace cliffhop::test {
namespace {

using terminal::KeyEvent;
using terminal::Motion;

std::u32string glyphs_of(const terminal::Canvas& canvas) {
  std::u32string text;
  for (int y = 0; y < canvas.height(); ++y) {
    for (int x = 0; x < canvas.width(); ++x) {
      text += canvas.at({x, y}).glyph;
    }
    text += U'\n';
  }
  return text;
}

bool frame_has(const terminal::Canvas& canvas, std::string_view text) {
  return glyphs_of(canvas).contains(code_points(text));
}

terminal::Canvas frame_of(app::Game& game, terminal::Format format = {}) {
  game.set_view_size(terminal::view_size(format, game.run().source().level));
  return terminal::draw_frame(game, format, "");
}

template <std::size_t... index>
std::vector<sim::EntityKind> one_of_each_kind(std::index_sequence<index...> /*all*/) {
  return {sim::EntityKind(std::in_place_index<index>)...};
}

}  // namespace

TEST_CASE("a text folder looks in the terminal as it was typed") {
  const Scratch scratch;
  scratch.write("a/map.txt", "[ café ☂ ]\n[  \"\"    ]\n[###^^###]\n");
  scratch.write("a/colormap.txt", "  2\n");
  scratch.write("a/metadata.txt", "start 1 1\ngoal 8 1\n");
  const Assets assets;
  app::Game game(assets, app::Run(app::open_level(assets, scratch.path("a"))));
  const terminal::Canvas canvas = frame_of(game, {.unicode = true});
  for (const char* const row : {" [ café ☂ ] ", " [@ \"\"   F] ", " [###^^###] "}) {
    CHECK(frame_has(canvas, row));
  }
  const int at = static_cast<int>(glyphs_of(canvas).find(U"café"));
  CHECK(canvas.at({at % 81, at / 81}).ink.hue == terminal::Hue::green);
  CHECK(frame_has(frame_of(game), " [ caf? ? ] "));
}

TEST_CASE("each kind of entity has glyphs of its own") {
  std::set<char32_t> narrow;
  std::set<std::u32string_view> wide;
  const auto kinds =
      one_of_each_kind(std::make_index_sequence<std::variant_size_v<sim::EntityKind>>());
  for (const sim::EntityKind& kind : kinds) {
    narrow.insert(terminal::entity_look(kind, {}).narrow);
    wide.insert(terminal::entity_look(kind, {}).wide);
  }
  CHECK(narrow.size() == kinds.size());
  CHECK(wide.size() == kinds.size());
}

TEST_CASE("the player is in view at 80 x 24 all through the campaign") {
  const Assets assets;
  for (const std::string& name : app::campaign(assets)) {
    const std::string path = join("replays/", name, ".replay");
    app::Game game(assets, app::Run(app::open_level(assets, name),
                                    app::parse_replay(path, assets.read_text(path))));
    for (; !game.run().is_over(); game.tick()) {
      const sim::State& state = game.run().state();
      const double y = state.player.position.y;
      if (state.tick % 40 == 0 && y > 0 && y < game.run().world().size().y) {
        CAPTURE(name, state.tick);
        REQUIRE(frame_has(frame_of(game), "@"));
      }
    }
  }
}

TEST_CASE("every menu fits 80 x 24 in ASCII, and shows its selection in far less") {
  const Assets assets;
  for (const auto& [name, screen] : app::toured_screens) {
    CAPTURE(name);
    app::Game game(assets);
    game.set_windowless();
    app::visit(game, assets, screen, app::campaign(assets).front());
    for (const app::Fact& fact : game.menu()->facts) {
      CHECK(frame_has(frame_of(game), fact.label));
    }
    for (std::size_t row = 0; row < game.menu()->rows.size(); ++row) {
      const std::string label = "> " + game.menu()->rows[game.menu()->selected].label;
      CHECK(frame_has(frame_of(game), label));
      CHECK(frame_has(frame_of(game, {50, 8}), label));
      CHECK(std::ranges::max(glyphs_of(frame_of(game))) < 0x7f);
      game.command(app::MenuCommand::down);
    }
    for (const int side : {1, 2, 3, 5}) {
      CHECK(frame_of(game, {side, side}).width() == side);
    }
  }
}

TEST_CASE("a terminal's bytes give the same keys however they are cut up") {
  using app::Key;
  using terminal::Report;
  const std::vector<std::pair<std::string_view, terminal::Input>> stream{
      {"\x1b[C", KeyEvent{Key::right, Motion::typed}},
      {"\x1bOD", KeyEvent{Key::left, Motion::typed}},
      {"\x1b[1;5A", KeyEvent{Key::up, Motion::typed}},
      {"\x1b[[A", KeyEvent{Key::f1, Motion::typed}},
      {"é\x1b[15~X", KeyEvent{Key::x, Motion::typed}},
      {"\x1b", KeyEvent{Key::escape, Motion::typed}},
      {"\r", KeyEvent{Key::enter, Motion::typed}},
      {"\x03", Report::quit},
      {"\x1b[O", Report::focus_lost},
      {"\x1b[?62;4c", Report::answer},
      {"\x1b[?1u", Report::offers_releases},
      {"\x1b[?15u", Report::sends_releases},
      {"\x1b[32u", KeyEvent{Key::space, Motion::down}},
      {"\x1b[32;1:2u\x1b[32;1:3u", KeyEvent{Key::space, Motion::up}},
      {"\x1b[1;129:3C", KeyEvent{Key::right, Motion::up}},
      {"\x1b[113::97u", KeyEvent{Key::a, Motion::down}},  // Q on a French keyboard.
      {"\x1b[122;5u", Report::suspend},
      {"\x1b[1089::99;69u", Report::quit},  // Ctrl-C on a Russian one, with Caps Lock.
  };
  std::string bytes;
  std::vector<terminal::Input> expected;
  for (const auto& [part, input] : stream) {
    bytes += part;
    expected.push_back(input);
  }
  for (std::size_t cut = 0; cut < bytes.size(); ++cut) {
    terminal::KeyDecoder decoder;
    std::vector<terminal::Input> inputs;
    decoder.feed(bytes.substr(0, cut), inputs);
    decoder.feed(bytes.substr(cut), inputs);
    REQUIRE(inputs == expected);
  }
}

TEST_CASE("a busy scene sends under 1 KB a second once the player has stood still") {
  terminal::IdleBudget budget;
  terminal::IdleBudget::Time now;
  const auto bytes_in = [&](int seconds) {
    int bytes = 0;
    for (int tick = 0; tick < seconds * sim::ticks_per_second; ++tick) {
      if (budget.allows_frame(now)) {
        budget.note_frame(now, 100);
        bytes += 100;
      }
      now += std::chrono::milliseconds(20);
    }
    return bytes;
  };
  budget.note_activity(now);
  CHECK(bytes_in(2) == 10'000);
  const int idle = bytes_in(10);
  CHECK((idle > 7'000 && idle < 10'000));
  budget.note_activity(now);
  CHECK(bytes_in(1) == 5'000);
}

TEST_CASE("without releases, a direction is held until stopped and a jump until its top") {
  const Scratch scratch;
  scratch.write("a/map.txt", join(std::string(8, '\n'), std::string(60, '#'), "\n"));
  scratch.write("a/metadata.txt", "start 20 7\n");
  const Assets assets;
  app::Game game(assets, app::Run(app::open_level(assets, scratch.path("a"))));
  terminal::Keyboard keyboard(game);
  const sim::Player& player = game.run().state().player;
  double highest = 0;
  const auto type_and_wait = [&](char key) {
    keyboard.handle({*app::key_typing(key), Motion::typed});
    highest = player.position.y;
    for (int tick = 0; tick < 80; ++tick) {
      keyboard.follow(game.tick());
      highest = std::min(highest, player.position.y);
    }
  };
  type_and_wait('d');
  CHECK(player.velocity.x > 1);
  type_and_wait('a');
  CHECK(player.velocity.x < -1);
  type_and_wait('z');
  CHECK(std::abs(player.velocity.x) < 0.01);
  for (int jump = 0; jump < 2; ++jump) {
    type_and_wait(' ');
    CHECK(player.position.y - highest > 3.2 * sim::tile_size);
  }
  CHECK_THAT(keyboard.hint(false), Has("Z to stop"));
}

}  // namespace cliffhop::test
