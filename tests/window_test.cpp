// The game in a window: the real program under Xvfb, and its window loop on SDL's dummy driver.
#include "sdl/window.hpp"

#include <array>
#include <functional>
#include <map>
#include <utility>

#include "sdl/images.hpp"
#include "sdl/scene.hpp"
#include "support.hpp"

namespace cliffhop::test {
namespace {

// Runs `script` on a display of its own, where `start` starts the game, `stop` ends it, and `see`
// waits until the last thing that it has shown is the given menu row or level.
Outcome on_display(const Scratch& scratch, std::string_view script) {
  scratch.need("Xvfb xdotool setxkbmap xwininfo");
  scratch.write("c.map", short_course);
  return scratch.run(join(R"sh(
    mkfifo display; Xvfb -displayfd 3 -screen 0 640x360x24 -noreset 3>display 2>xvfb.log &
    server=$!; trap 'kill $server $game 2>/dev/null || :; cat log >&2 || :' EXIT
    export DISPLAY=:$(head -1 display) SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software
    export SDL_FRAMEBUFFER_ACCELERATION=0
    await() { for try in $(seq 1500); do "$@" && return; sleep 0.02; done; return 1; }
    shows() { grep info: log | tail -1 | grep -q "$1"; }
    see() { await shows "$1"; }
    start() { : >log; "$@" --verbose 2>>log & game=$!; see ' in \| menu '; }
    stop() { kill $game; wait $game; }
    )sh",
                          script));
}

// `device` defines `play`, `tap` and `hold`, and names the controls.
void check_a_first_evening(std::string_view device) {
  const Scratch scratch;
  install_short_campaign(scratch);
  const Outcome outcome = on_display(scratch, join(device, R"sh(
    levels() { see 'Cliffhop: '; tap $down; see 'Cliffhop: Levels'; tap $yes; see 'Levels: '; }
    play; levels; see 'Levels: First$'; tap $no; tap $up; see 'Cliffhop: Play'
    tap $yes; see 'in First'; hold $right 1; see 'First: Next level'; hold $right 0
    tap $no; tap $yes; see 'Cliffhop: Continue'; tap $no; tap $yes; wait $game
    play; levels; see 'Levels: Second$'; tap $up; see 'Levels: First, '; tail -1 log; stop)sh"));
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);
  const app::Profile profile(scratch.path("profile/cliffhop/"));
  const std::string layout = app::open_level(Assets(), scratch.path("c.map")).hash;
  REQUIRE(profile.record(layout) != nullptr);
  const std::string time = app::exact_time(profile.record(layout)->time);
  CHECK(outcome.out == join("cliffhop: info: menu Levels: First, ", time, "\n"));
  CHECK_THAT(scratch.output_of("game/cliffhop --headless profile/cliffhop/replays/one-*.replay"),
             Has("finish " + time));
}

TEST_CASE("keys lead from the title to a finished level, whose time is there after a restart") {
  check_a_first_evening(R"(
    yes=Return no=Escape up=Up down=Down right=Right
    play() { start game/cliffhop; }
    hold() { if [ $2 = 1 ]; then xdotool keydown $1; else xdotool keyup $1; fi; }
    tap() { xdotool key $1; })");
}

TEST_CASE("R11: a gamepad that is plugged in late does the same") {
  check_a_first_evening(R"(
    yes=a no=b up=dpup down=dpdown right=dpright
    mkfifo pad; exec 4<>pad; cp "$BUILD/libvirtual_gamepad.so" .
    play() {
      start env LD_PRELOAD=./libvirtual_gamepad.so SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS=1 \
        ASAN_OPTIONS="$ASAN_OPTIONS:verify_asan_link_order=0" game/cliffhop
      echo plug >&4
    }
    hold() { echo $1 $2 >&4; }
    tap() { hold $1 1; hold $1 0; })");
}

TEST_CASE("R2, R11: keys go by position, and are named by the layout") {
  const Scratch scratch;
  // Key 38 is left, A on an American keyboard and Q on a French one. Key 40 is right.
  const Outcome outcome = on_display(scratch, R"(
    setxkbmap fr; start cliffhop --record run --screenshot last.png c.map
    xdotool key 38 Escape; see 'Paused: Resume'
    xdotool key Down Down Return Up Up Up Return; see 'Keyboard: Run left, Left or Q'
    xdotool key Escape Escape Escape; see 'in c'; xdotool keydown 38 sleep 0.1 keyup 38 keydown 40
    see 'c: Retry'; xdotool keyup 40; stop)");
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);
  CHECK_THAT(scratch.read("run"), Has(" left"));
  CHECK_THAT(scratch.read("profile/cliffhop/save.txt"), Has("cliffhop-save 1") && Has("\nbest 1 "));
  CHECK(scratch.read("last.png").size() > 2000);
}

TEST_CASE("a window that loses the focus pauses, and Alt+Enter is remembered") {
  const Scratch scratch;
  const Outcome outcome = on_display(scratch, R"sh(
    start cliffhop c.map
    window=$(xdotool search --name '^Cliffhop$'); root=$(xwininfo -root | awk '/id:/ {print $4}')
    xdotool windowfocus --sync $window key c; await grep -qs 'camera fixed' profile/cliffhop/save.txt
    shows 'in c'; xdotool windowfocus $root; see 'Paused: Resume'
    xdotool windowfocus --sync $window key alt+Return
    await grep -q 'full-screen on' profile/cliffhop/save.txt; shows 'Paused: Resume'; stop)sh");
  INFO(outcome.err);
  CHECK(outcome.status == 0);
}

TEST_CASE("the mouse points at rows, chooses them and goes back") {
  const Scratch scratch;
  const Assets assets;
  app::Game game(assets);
  const sdl::Surface screen = sdl::blank_surface(640, 360);
  const sdl::Renderer renderer(SDL_CreateSoftwareRenderer(screen.get()));
  sdl::Scene scene(*renderer, assets, "");
  scene.draw(game, 1);
  int y = 0;
  while (y < screen->h && scene.row_at({170, y - 4.0}) != 2U) {
    ++y;
  }
  const Outcome outcome = on_display(scratch, join("start cliffhop; xdotool mousemove 170 ", y, R"(
    see 'Cliffhop: Options'; xdotool click 1; see 'menu Options: Music, 70%'
    xdotool click 5; see 'Music, 60%'
    xdotool click 3; see 'Cliffhop: Options'; stop)"));
  INFO(outcome.err);
  CHECK(outcome.status == 0);
}

TEST_CASE(
    "the smoke steps in ship.toml see the title, and then a colour that only a level leads to") {
  const Assets assets;
  const std::map<std::string_view, app::Key> keys{{"Return", app::Key::enter},
                                                  {"Escape", app::Key::escape},
                                                  {"Right", app::Key::right},
                                                  {"space", app::Key::space}};
  const auto colour_at = [&](app::Game& shown, int x, int y) {
    const sdl::Surface frame = sdl::draw_offscreen(shown, assets, "");
    const Uint8* const pixel =
        static_cast<const Uint8*>(frame->pixels) + std::ptrdiff_t{y * frame->pitch + x * 3};
    return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
  };
  app::Game game(assets);
  app::Game untouched(assets);
  int proofs_of_play = 0;
  std::string steps = DiskFiles().read(source_path("ship.toml"));
  steps = steps.substr(steps.find("\nsmoke = ["));
  steps.resize(steps.find(']'));
  std::ranges::replace(steps, '"', '\n');
  for (Lines lines(steps); auto step = lines.next();) {
    if (const std::string_view verb = take_word(*step); verb == "key") {
      game.press(keys.at(*step));
      game.tick();
      game.release(keys.at(*step));
    } else if (verb == "expect" && take_word(*step) == "colour") {
      const int x = *parse_number<int>(take_word(*step));
      const int y = *parse_number<int>(take_word(*step));
      const int colour = *parse_number<int>(step->substr(1), 16);
      CHECK(colour_at(game, x, y) == colour);
      proofs_of_play += game.is_paused() && colour_at(untouched, x, y) != colour ? 1 : 0;
    }
  }
  CHECK(proofs_of_play > 0);
  CHECK(game.is_playing());
}

TEST_CASE("R6: a player with no console sees a message box") {
  const Scratch scratch;
  if (!os::status("/usr/share/fonts/X11/misc/fonts.alias")) {
    SKIP("SDL's message box needs Debian's xfonts-base");
  }
  CHECK(on_display(scratch, R"(cliffhop nowhere.map 2>/dev/null & game=$!
                               await xwininfo -name 'Cliffhop cannot start')")
            .status == 0);
}

// Plays the short course in a window, calling `done` once a frame until it returns true.
void play_until(const Scratch& scratch, const std::function<bool(const app::Game&)>& done) {
  SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
  SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  const Assets assets;
  app::Game game(assets, app::Run(app::open_level(assets, scratch.write("c.map", short_course))),
                 {}, {});
  bool succeeded = false;
  std::function<void()> each_frame = [&] {
    succeeded = succeeded || done(game);
    if (succeeded || game.run().state().tick > 500) {
      SDL_Event quit{.type = SDL_QUIT};
      SDL_PushEvent(&quit);
    }
  };
  SDL_InitSubSystem(SDL_INIT_EVENTS);
  SDL_AddEventWatch(
      [](void* callback, SDL_Event* event) {
        if (event->type == SDL_POLLSENTINEL) {
          (*static_cast<std::function<void()>*>(callback))();
        }
        return 1;
      },
      &each_frame);
  sdl::play_in_window(game, assets, {});
  SDL_Quit();
  CHECK(succeeded);
}

TEST_CASE("the stick steers, and unplugging the gamepad pauses") {
  std::unique_ptr<SDL_Joystick, sdl::Release<SDL_JoystickClose>> pad;
  int device = -1;
  int frames_plugged = 0;
  play_until(Scratch(), [&](const app::Game& game) {
    if (device < 0) {
      device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                         SDL_CONTROLLER_BUTTON_MAX, 0);
      pad.reset(SDL_JoystickOpen(device));
    } else if (pad && game.run().state().player.position.x < game.run().world().start.x - 20) {
      pad.reset();
      SDL_JoystickDetachVirtual(device);
    } else if (pad && ++frames_plugged > 3) {
      SDL_JoystickSetVirtualAxis(pad.get(), SDL_CONTROLLER_AXIS_LEFTX, -30000);
    }
    return !pad && game.is_paused();
  });
}

TEST_CASE("a level that is dropped on the window opens, and reloads when it changes") {
  const Scratch scratch;
  bool dropped = false;
  play_until(scratch, [&](const app::Game& game) {
    if (!std::exchange(dropped, true)) {
      SDL_Event drop{.drop = {SDL_DROPFILE, 0, SDL_strdup(scratch.write("d.map", "0 0").c_str())}};
      SDL_PushEvent(&drop);
    } else if (game.run().world().width == 2) {
      scratch.write("d.map", "0 0 0");
    }
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the window frees the event's path.
    return game.run().world().width == 3;
  });
}

}  // namespace
}  // namespace cliffhop::test
