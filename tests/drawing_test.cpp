// What the window shows: scale, culling, text, and the look of things.
#include "drawing.hpp"

#include <catch2/generators/catch_generators.hpp>
#include <ranges>
#include <set>

#include "app/tour.hpp"
#include "level/stamps.hpp"
#include "sdl/entities.hpp"
#include "sdl/menu_view.hpp"
#include "sdl/poster.hpp"

namespace cliffhop::test {
namespace {

// Watching, so that no hint lies over the world.
app::Game watching(const Assets& assets, const std::string& level, std::string_view keys) {
  return app::Game(assets,
                   app::Run(app::open_level(assets, level), app::parse_replay("keys", keys)));
}

void run_for(app::Game& game, int ticks) {
  for (; ticks > 0; --ticks) {
    game.tick();
  }
}

// One screen of flat ground, with the player at the left.
std::string yard(const Scratch& scratch, std::string_view commands, std::string_view wall = " ") {
  std::string map;
  for (int row = 0; row < 12; ++row) {
    map += row < 9 ? join(std::string(15, ' '), row == 8 ? wall : " ", "    \n")
                   : std::string(20, '#') + "\n";
  }
  scratch.write("yard/map.txt", map);
  scratch.write("yard/metadata.txt", join("start 1 8\n", commands));
  return scratch.path("yard");
}

TEST_CASE("pixel art is enlarged by a whole number, in the middle of the window") {
  const auto [width, height, cell, expected] = GENERATE(table<int, int, int, std::array<int, 4>>({
      {1280, 720, 16, {0, 0, 1280, 720}},
      {1920, 1200, 16, {0, 60, 1920, 1080}},
      {1366, 768, 16, {43, 24, 1280, 720}},
      {3440, 1440, 8, {440, 0, 2560, 1440}},
      {800, 600, 8, {80, 120, 640, 360}},
      {1600, 900, 32, {160, 90, 1280, 720}},
      {1280, 720, 24, {160, 90, 960, 540}},
      {1920, 1080, 18, {60, 34, 1800, 1012}},
      {1920, 1080, 64, {0, 0, 1920, 1080}},
      {320, 180, 32, {0, 0, 320, 180}},
      {200, 200, 16, {0, 44, 200, 112}},
  }));
  const SDL_Rect frame = sdl::letterbox(width, height, cell);
  CHECK(std::array{frame.x, frame.y, frame.w, frame.h} == expected);
}

TEST_CASE("an odd window shows the same picture, in whole pixels between black bars") {
  const Scratch scratch;
  Screen small(320, 180);
  Screen odd(701, 403);
  app::Game game = watching(small.assets, yard(scratch, "muncher 9 8"), "99 right");
  run_for(game, 33);
  small.draw(game);
  odd.draw(game);
  int wrong = 0;
  for (int y = 0; y < 403; ++y) {
    for (int x = 0; x < 701; ++x) {
      const bool is_inside = x >= 30 && x < 670 && y >= 21 && y < 381;
      const bool may_be_text = is_inside && y < 140;
      const Uint32 expected = is_inside ? small.at((x - 30) / 2, (y - 21) / 2) : 0;
      wrong += !may_be_text && odd.at(x, y) != expected ? 1 : 0;
    }
  }
  CHECK(wrong == 0);
  const auto world = small.cut({0, 60, 320, 120});
  CHECK(std::ranges::to<std::set>(world).size() > 20);
}

TEST_CASE("a level's own tiles leave no seams, at any size or place") {
  const Scratch scratch;
  const int cell = GENERATE(8, 24, 64);
  const sdl::Surface tiles = sdl::blank_surface(16 * cell, 16 * cell);
  SDL_FillRect(tiles.get(), nullptr, 0xff123456);
  sdl::save_png(*tiles, scratch.path("grass.png"));
  Screen screen(1000, 600);
  app::Game game = watching(screen.assets, scratch.write("a.map", wide_map(60)), "400 right jump");
  const SDL_Rect frame = sdl::letterbox(1000, 600, cell);
  const int ground = frame.w / 20 * 3 / 2;
  run_for(game, 100);
  for (int sample = 0; sample < 4; ++sample) {
    run_for(game, 7);
    screen.draw(game);
    const auto strip = screen.cut({frame.x, frame.y + frame.h - ground, frame.w, ground});
    CHECK(std::ranges::count(strip, 0x123456U) == std::ssize(strip));
  }
}

TEST_CASE("a level's art looks the same in play as in its poster") {
  const Scratch scratch;
  const level::Level level = app::open_level(Assets(), yard(scratch, "theme cave", "#")).level;
  const sdl::Surface poster = sdl::draw_poster(level.art, "yard");
  const int zoom = GENERATE(1, 3);
  const Screen screen(320 * zoom, 192 * zoom);
  const auto canvas = sdl::Canvas::over(
      *screen.renderer, sim::Box::from_corner({}, level.world.size()), screen.surface->clip_rect);
  sdl::LevelArt(*screen.renderer, level.art).draw(canvas, level, sim::first_state(level.world), 1);
  SDL_RenderFlush(screen.renderer.get());
  int wrong = 0;
  for (int y = 0; y < screen.surface->h; ++y) {
    for (int x = 0; x < screen.surface->w; ++x) {
      const int index = y / zoom * poster->w + x / zoom;
      wrong += screen.at(x, y) != (static_cast<const Uint32*>(poster->pixels)[index] & 0xffffffU)
                   ? 1
                   : 0;
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("a wide map takes no more copies than a narrow one") {
  const Scratch scratch;
  const auto stamps_for = [&](int width) {
    const level::Art art =
        app::open_level(Assets(), scratch.write("a.map", wide_map(width))).level.art;
    int stamps = 0;
    level::for_each_stamp(art, {{{400, 88}, {160, 90}}}, [&](const level::Stamp&) { ++stamps; });
    return stamps;
  };
  const int narrow = stamps_for(50);
  CHECK((narrow > 40 && narrow < 120));
  CHECK(stamps_for(5000) == narrow);
}

TEST_CASE("text is rendered only when it changes, and forgotten once it is gone") {
  const Scratch scratch;
  Screen screen(320, 180);
  app::Game game = watching(screen.assets, yard(scratch, ""), "999");
  run_for(game, 310);
  screen.draw(game);
  const std::size_t before = screen.scene.lettering().times_rendered();
  const std::size_t kept = screen.scene.lettering().labels_kept();
  for (int frame = 0; frame < 100; ++frame) {
    game.tick();
    screen.draw(game);
  }
  CHECK(screen.scene.lettering().times_rendered() == before + 2);  // The clock's two seconds.
  CHECK(screen.scene.lettering().labels_kept() == kept);
}

TEST_CASE("R11: at twice the DPI the view is the same, and text has twice the detail") {
  Screen screen(2 * sdl::default_width, 2 * sdl::default_height);
  app::Game game(screen.assets);
  screen.draw(game);
  CHECK(game.view_at(1).half == sim::Vec{640, 360});

  // Art changes colour only at even pixels here, and so would an enlarged picture of text.
  std::array<int, 2> edges{};
  for (int y = 660; y < 1080; ++y) {
    for (int x = 500; x < 900; ++x) {
      edges.at(x % 2 == 0 ? 0 : 1) += screen.at(x, y) != screen.at(x - 1, y) ? 1 : 0;
    }
  }
  CHECK(std::min(edges[0], edges[1]) > 1000);
}

TEST_CASE("text keeps to its width, whatever it holds") {
  const Screen screen(320, 180);
  sdl::Lettering lettering(*screen.renderer, screen.assets);
  const std::string words =
      GENERATE(std::string("A title a little too long"), std::string(400, 'W'),
               std::string("\xCC\x81"), std::string("\xE2\x80\x8B"),
               std::string("日本語のとても長い長い長い長い長い長い長い長い長い名前"));
  for (const bool wraps : {false, true}) {
    const auto label = lettering.label({.words = words, .size = 20, .widest = 200, .wraps = wraps});
    CHECK(label.texture != nullptr);
    CHECK(label.width <= 200);
  }
}

TEST_CASE("each menu row is found where it was drawn") {
  Screen screen(700, 400);
  app::Game game(screen.assets);
  app::visit(game, screen.assets, app::Screen::options, "");
  for (std::size_t row = 0; row < game.menu()->rows.size(); ++row) {
    screen.draw(game);
    int highlighted = 0;
    for (int y = 0; y < 400; ++y) {
      if (screen.at(201, y) == 0xffd552) {
        ++highlighted;
        CHECK(screen.scene.row_at({201, 1.0 * y}) == row);
      }
    }
    CHECK(highlighted > 10);
    game.command(app::MenuCommand::down);
  }
  CHECK_FALSE(screen.scene.row_at({40, 200}));
}

TEST_CASE("a click steps back on a left arrow, and on the filled part of a slider") {
  Screen screen;
  app::Game game(screen.assets);
  app::visit(game, screen.assets, app::Screen::options, "");
  screen.draw(game);
  std::array<int, 2> seen{};
  for (int y = 0; y < sdl::default_height; ++y) {
    for (int x = 620; x < 850 && screen.scene.row_at({640, 1.0 * y}) == 0U; ++x) {
      if (const Uint32 colour = screen.at(x, y); colour == 0x63c74d || colour == 0x2b234a) {
        const int expected = colour == 0x63c74d ? -1 : 1;
        seen.at(expected > 0 ? 1 : 0) +=
            screen.scene.step_at({1.0 * x, 1.0 * y}) == expected ? 1 : 0;
      }
    }
  }
  CHECK(seen[0] == game.settings().music_volume / 10 * 16 * 16);
  CHECK(seen[1] >= (10 - game.settings().music_volume / 10) * 16 * 16);
  REQUIRE(game.menu()->rows.at(screen.scene.row_at({644, 260}).value()).kind ==
          app::RowKind::choice);
  CHECK(screen.scene.step_at({644, 260}) == -1);
  CHECK(screen.scene.step_at({916, 260}) == 1);
}

TEST_CASE("a menu too long for the window keeps its selected row on show") {
  const Screen screen(640, 360);
  sdl::Lettering lettering(*screen.renderer, screen.assets);
  const sdl::Sprites sprites(*screen.renderer, screen.assets);
  const sdl::Skin skin(*screen.renderer, level::load_skin(screen.assets, "skins/hop.png"));
  const sdl::Texture logo = sdl::upload(*screen.renderer, *sdl::blank_surface(1, 1));
  const sdl::Interface ui{
      sdl::Canvas::over(*screen.renderer, sim::Box::from_corner({}, sdl::view_size),
                        screen.surface->clip_rect),
      lettering, sprites};
  app::Menu menu{.screen = GENERATE(app::Screen::alert, app::Screen::levels), .title = "Long"};
  menu.text.assign(GENERATE(0U, 3U, 21U), std::string(400, 'w'));
  menu.rows.assign(40, {.label = "Row"});
  menu.selected = GENERATE(0U, 39U);
  const sdl::RowsShown shown = sdl::draw_menu(ui, menu, *logo, skin);
  CHECK((shown.first <= menu.selected && menu.selected < shown.first + shown.count));
  CHECK((shown.area.y > 0 && shown.area.y + shown.area.h < 360));
}

// The entities alone, on black, at the art's own size.
struct Showcase {
  explicit Showcase(std::string_view commands)
      : level(app::open_level(screen.assets, yard(scratch, commands)).level),
        state(sim::first_state(level.world)) {}

  sim::Actor& actor() { return state.actors.back(); }

  // The 48 pixels each way about the last entity.
  std::vector<Uint32> picture() {
    SDL_FillRect(screen.surface.get(), nullptr, 0);
    const auto canvas =
        sdl::Canvas::over(*screen.renderer, {actor().box.centre, {96, 96}}, {0, 0, 48, 48});
    for (const sdl::Depth depth : {sdl::Depth::under_player, sdl::Depth::over_player}) {
      sdl::draw_entities(canvas, sprites, level, state, 1, depth);
    }
    SDL_RenderFlush(screen.renderer.get());
    return screen.cut({0, 0, 48, 48});
  }

  Scratch scratch;
  Screen screen{48, 48};
  sdl::Sprites sprites{*screen.renderer, screen.assets};
  level::Level level;
  sim::State state;
};

std::vector<Uint32> mirrored(std::vector<Uint32> pixels, std::ptrdiff_t width) {
  for (auto row = pixels.begin(); row != pixels.end(); row += width) {
    std::reverse(row, row + width);
  }
  return pixels;
}

TEST_CASE("an enemy faces its way, flashes red when hit, and is gone when dead") {
  const std::string kind = GENERATE("muncher", "bat", "greensoldier", "bluesoldier", "alien");
  INFO(kind);
  Showcase showcase(kind + " 9 8");
  sim::Actor& enemy = showcase.actor();
  enemy.enter(sim::Phase::idle);
  enemy.faces_left = false;
  const auto right = showcase.picture();
  enemy.faces_left = true;
  const auto left = showcase.picture();
  CHECK(left != right);
  CHECK(left == mirrored(right, 48));

  const auto reds = [](const std::vector<Uint32>& pixels) {
    return std::ranges::count_if(pixels, [](Uint32 pixel) {
      return pixel >> 16U == 255 && (pixel >> 8U & 255U) == (pixel & 255U) && (pixel & 255U) < 180;
    });
  };
  enemy.flash = 3;
  CHECK(reds(left) == 0);
  CHECK(reds(showcase.picture()) > 60);
  enemy.enter(sim::Phase::absent);
  CHECK(std::ranges::count(showcase.picture(), 0U) == 48L * 48);
}

TEST_CASE("what lives, flows or flies is animated") {
  const std::string command = GENERATE("muncher 9 8", "bat 9 4", "greensoldier 9 8",
                                       "bluesoldier 9 8", "alien 9 4", "water 9 8", "goal 9 8",
                                       "teleport 9 8 3 8", "platform 9 4 12 4 2", "button 9 8 1 9");
  INFO(command);
  Showcase showcase(command);
  showcase.actor().enter(sim::Phase::idle);
  std::set<std::vector<Uint32>> pictures;
  for (showcase.state.tick = 0; showcase.state.tick < 50; showcase.state.tick += 5) {
    pictures.insert(showcase.picture());
  }
  CHECK(pictures.size() >= 2);
}

TEST_CASE("the player has a pose for each thing they do, and faces their way") {
  const std::vector<sim::Player> doings{
      {.grounded = true},
      {.aims_up = true, .grounded = true},
      {.position = {0, 0}, .velocity = {8, 0}, .grounded = true},
      {.position = {40, 0}, .velocity = {8, 0}, .grounded = true},
      {.velocity = {0, -9}},
      {.velocity = {0, 9}},
      {.position = {0, 0}, .climbing = true},
      {.position = {0, 30}, .climbing = true},
  };
  const std::string name = GENERATE("hop", "frost", "moss", "berry", "robot");
  const Screen screen(32, 32);
  const sdl::Skin skin(*screen.renderer,
                       level::load_skin(screen.assets, join("skins/", name, ".png")));
  CHECK(skin.is_pixel_art());
  const auto picture = [&](const sim::Player& player, bool faces_left) {
    SDL_FillRect(screen.surface.get(), nullptr, 0);
    skin.draw(sdl::Canvas::over(*screen.renderer, {{0, -48}, {64, 64}}, {0, 0, 32, 32}),
              sdl::pose_of(player, 1), {}, faces_left);
    SDL_RenderFlush(screen.renderer.get());
    return screen.cut({0, 0, 32, 32});
  };
  std::set<std::vector<Uint32>> pictures;
  for (const sim::Player& player : doings) {
    pictures.insert(picture(player, false));
    CHECK(picture(player, true) == mirrored(picture(player, false), 32));
  }
  CHECK(pictures.size() == doings.size());
}

TEST_CASE("the player blinks while immune") {
  const Scratch scratch;
  Screen screen(320, 180);
  app::Game game = watching(screen.assets, yard(scratch, "muncher 5 8"), "25 right\n999");
  const auto coat_shows = [&] {
    screen.draw(game);
    return std::ranges::count(screen.cut({0, 60, 320, 120}), 0xff8a3dU) > 20;
  };
  while (game.run().state().player.immunity == 0) {
    REQUIRE(game.run().state().tick < 500);
    game.tick();
  }
  int shown = 0;
  for (int tick = 0; tick < 16; ++tick, game.tick()) {
    shown += coat_shows() ? 1 : 0;
  }
  CHECK(shown == 8);
}

TEST_CASE("the ghost of the best run is drawn where it has got to") {
  const Scratch scratch;
  Screen screen(320, 180);
  const std::string level = yard(scratch, "goal 18 8");
  const auto around_ghost = [&](bool races) {
    app::Game game(screen.assets, app::Run(app::open_level(screen.assets, level)));
    if (races) {
      for (int tick = 0; tick < 500 && !game.menu(); ++tick) {
        game.tick({.right = true});
      }
      app::choose_row(game, app::Item::retry);
    }
    run_for(game, 70);
    REQUIRE(game.ghost_at(1).has_value() == races);
    screen.draw(game);
    return std::pair(screen.cut({120, 110, 80, 20}), screen.cut({220, 110, 40, 20}));
  };
  const auto [ghost, ahead] = around_ghost(true);
  const auto [no_ghost, also_ahead] = around_ghost(false);
  CHECK(ghost != no_ghost);
  CHECK(ahead == also_ahead);
}

TEST_CASE("the invasion's opening words leave the sky clear for its first wave") {
  Screen screen;
  app::Game game = watching(screen.assets, "invasion", "200");
  run_for(game, 150);
  REQUIRE(!game.hud().message.empty());
  screen.draw(game);
  constexpr Uint32 panel = 0x2b234a;
  CHECK(std::ranges::count(screen.cut({0, 100, 1280, 490}), panel) < 1000);
  CHECK(std::ranges::count(screen.cut({0, 590, 1280, 130}), panel) > 10000);
}

TEST_CASE("an opened door is no longer drawn") {
  const Scratch scratch;
  Screen screen(320, 180);
  app::Game game = watching(screen.assets, yard(scratch, "button 3 8 15 8", "#"), "99 right");
  const auto door_shows = [&] {
    screen.draw(game);
    return std::ranges::count(screen.cut({240, 116, 16, 16}), 0xe8404fU) > 10;
  };
  CHECK(door_shows());
  run_for(game, 30);
  REQUIRE(game.run().state().cleared.size() == 1);
  CHECK_FALSE(door_shows());
}

TEST_CASE("a level's own sprite follows its entity") {
  const level::Level level = load_fixture("tiled/templates.tmx").level;
  sim::State state = sim::first_state(level.world);
  const auto stamps = [&] {
    std::vector<level::Stamp> all;
    level::for_each_stamp(level.art,
                          {.box = {{}, {999, 999}}, .play = level::Play{level.world, state}},
                          [&](const level::Stamp& stamp) { all.push_back(stamp); });
    return all;
  };
  const auto index =
      std::ranges::find(level.art.entity_has_art, true) - level.art.entity_has_art.begin();
  sim::Actor& actor = state.actors.at(static_cast<std::size_t>(index));
  actor.enter(sim::Phase::idle);
  const auto before = stamps();
  actor.box.centre.x += sim::tile_size;
  const auto after = stamps();
  const auto [from, to] =
      std::ranges::mismatch(before, after, {}, &level::Stamp::box, &level::Stamp::box);
  REQUIRE(from != before.end());
  CHECK(to->box.centre - from->box.centre == sim::Vec{level.art.cell_size.x, 0});
  actor.enter(sim::Phase::absent);
  CHECK(stamps().size() == before.size() - 1);
}

TEST_CASE("particles are limited in number, and die out") {
  sdl::Particles particles;
  sim::Events many;
  many.list.assign(1000, {sim::Effect::explosion});
  particles.advance({.ticks = {many}});
  CHECK(particles.count() == sdl::Particles::most);
  particles.advance({.ticks = std::vector<sim::Events>(100)});
  CHECK(particles.count() == 0);
  particles.advance({.ticks = {many}});
  particles.advance({.started_over = true});
  CHECK(particles.count() == 0);
}

}  // namespace
}  // namespace cliffhop::test
