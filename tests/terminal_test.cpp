// cliffhop --terminal, in tmux and on a pseudo-terminal.
#include <unistd.h>

#include <algorithm>
#include <catch2/generators/catch_generators.hpp>
#include <csignal>
#include <print>

#include "app/campaign.hpp"
#include "base/os.hpp"
#include "pty.hpp"

namespace cliffhop::test {
namespace {

constexpr std::string_view in_the_hall = "exec cliffhop --terminal hall --record run.replay";
constexpr std::string_view sticky_hint = "stays held";
constexpr std::string_view kitty_hint = "Hold a direction";

// A text folder with a goal `length` tiles to the right, and a sky that costs bytes to scroll.
void write_hall(const Scratch& scratch, int length) {
  std::string map;
  for (unsigned cell = 0; cell < 12 * 200; ++cell) {
    map += cell % 200 == 199 ? '\n' : ".*o'"[cell * cell * 2654435761U >> 30U];
  }
  scratch.write("hall/map.txt", join(map, "\n", std::string(199, '#'), "\n"));
  scratch.write("hall/metadata.txt", join("title Hall\nstart 40 12\ngoal ", 40 + length, " 12\n"));
}

void run_right(Pty& pty, std::string_view keys) {
  const int start = pty.column_of("@");
  pty.type(keys);
  pty.wait_until([&] { return pty.column_of("@") > start; });
}

bool has_saved_a_run(const Scratch& scratch) {
  return std::ranges::any_of(os::list_folder(scratch.path("profile/cliffhop/replays")),
                             [](const std::string& name) { return name.ends_with(".replay"); });
}

}  // namespace

TEST_CASE("in tmux, keys lead from the title screen to a goal and its result") {
  const Scratch scratch;
  scratch.need("tmux");
  install_short_campaign(scratch);
  const std::string screen = scratch.output_of(R"sh(
    t() { tmux -u -S socket -f /dev/null "$@"; }
    see() {
      for try in $(seq 800); do t capture-pane -p | grep -q "$1" && return; sleep 0.05; done
      t capture-pane -p; false
    }
    t new-session -d -x 80 -y 24 -c "$PWD" sh; trap 't kill-server' EXIT
    t send-keys 'game/cliffhop --terminal; echo status $?' Enter
    see '> Play'; t send-keys Enter
    see 'stays held'; t send-keys Right
    see '> Next level'; t capture-pane -p; t send-keys C-c
    see 'status 0')sh");
  const std::string summary =
      scratch.output_of("game/cliffhop --headless --replay profile/cliffhop/replays/one-*.replay");
  REQUIRE_THAT(summary, Has("finish 00:"));
  CHECK_THAT(screen, Has(summary.substr(summary.find("finish ") + 7, 8)));
  CHECK_THAT(screen, Has("Gold medal"));
}

TEST_CASE("with the kitty protocol, keys are held from press to release") {
  const Scratch scratch;
  write_hall(scratch, 150);
  Pty pty(scratch, in_the_hall);
  pty.offers_kitty = true;
  pty.see(kitty_hint);
  run_right(pty, "\x1b[C\x1b[1;1:2C");
  pty.type("\x1b[1;1:3C\x1b[120u");  // Right comes up, and X goes down.
  pty.see("-");
  pty.type("\x1b[99;5u");
  CHECK(pty.wait_for_exit() == 0);
  CHECK(pty.is_restored());

  std::string keys;
  const std::string replay = scratch.read("run.replay");
  for (Lines lines(replay); auto line = lines.next();) {
    if (parse_number<int>(take_word(*line))) {
      keys += join(*line, "|");
    }
  }
  CHECK_THAT(keys, Catch::Matchers::Matches(R"(\|?right\|fire\|)"));
}

TEST_CASE("a run recorded in the terminal replays in the window with the same hash") {
  const Scratch scratch;
  scratch.need("xvfb-run");
  write_hall(scratch, 5);
  Pty pty(scratch, in_the_hall);
  pty.see(sticky_hint);
  pty.type("\x1b[Cx");
  pty.wait_until([&] { return has_saved_a_run(scratch); });
  pty.type("\x03");
  REQUIRE(pty.wait_for_exit() == 0);

  const std::string summary =
      scratch.output_of(R"(export SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software
    SDL_FRAMEBUFFER_ACCELERATION=0 xvfb-run -a cliffhop --replay run.replay)");
  REQUIRE_THAT(summary, Has("finish 00:") && Has("hash "));
  // The terminal wrote this hash into the recording, as its last check.
  CHECK_THAT(scratch.read("run.replay"), Has(summary.substr(summary.find("hash ") + 5, 16)));
}

TEST_CASE("the terminal is restored however the game ends") {
  const Scratch scratch;
  write_hall(scratch, 150);
  const auto [keys, signal, options, status] =
      GENERATE(table<std::string_view, int, std::string_view, int>({
          {"\x1b[27u\x1b[A\r", 0, "", 0},  // Pause, and Quit.
          {"\x03", 0, "", 0},
          {"\x03", 0, " --record no/such/folder", 1},
          {"", SIGINT, "", 0},
          {"", SIGTERM, "", 0},
          {"", SIGHUP, "", 0},
          {"", SIGABRT, "", 128 + SIGABRT},
      }));
  CAPTURE(signal, options);
  Pty pty(scratch, join("ulimit -c 0; exec cliffhop --terminal hall", options));
  pty.offers_kitty = true;
  pty.see(kitty_hint);
  REQUIRE(!pty.is_restored());
  pty.type(keys);
  pty.send(signal);
  CHECK(pty.wait_for_exit() == status);
  CHECK(pty.is_restored());
  CHECK((pty.column_of("error") >= 0) == (status == 1));
}

TEST_CASE("a terminal that goes away ends the game, and the recording is kept") {
  const Scratch scratch;
  write_hall(scratch, 150);
  Pty pty(scratch, in_the_hall);
  pty.see(sticky_hint);
  run_right(pty, "\x1b[C");
  pty.hang_up();
  CHECK(pty.wait_for_exit() == 0);
  CHECK_THAT(scratch.read("run.replay"), Has("hall"));
}

TEST_CASE("a suspend hands the terminal back, and the game comes back paused") {
  const Scratch scratch;
  write_hall(scratch, 150);
  Pty pty(scratch, in_the_hall);
  pty.offers_kitty = true;
  pty.see(kitty_hint);
  if (GENERATE(true, false)) {
    pty.type("\x1b[122;5u");
  } else {
    pty.send(SIGTSTP);
  }
  pty.wait_for_stop();
  CHECK(pty.is_restored());
  pty.send(SIGCONT);
  pty.see("> Resume");
  pty.type("\r");
  pty.see(kitty_hint);
  CHECK(!pty.is_restored());
}

TEST_CASE("a slow link gets fewer frames, while the game goes on") {
  const Scratch scratch;
  write_hall(scratch, 14);
  Pty pty(scratch, join(in_the_hall, " --camera fixed"));
  pty.see(sticky_hint);
  const std::size_t before = pty.received.size();
  pty.answers = false;  // As when SSH has taken the bytes, and the terminal has yet to get them.
  pty.type("\x1b[C");
  pty.wait_until([&] { return has_saved_a_run(scratch); });
  CHECK(pty.received.size() - before < 5000);
  pty.answers = true;
  pty.see("Finished");
}

TEST_CASE("a terminal that takes nothing holds up neither the game nor its end") {
  const Scratch scratch;
  write_hall(scratch, 4);
  Pty pty(scratch, in_the_hall);
  pty.see(sticky_hint);
  pty.stop_output();
  pty.type("\x1b[C");
  pty.wait_until([&] { return has_saved_a_run(scratch); });
  pty.send(SIGTERM);
  CHECK(pty.wait_for_exit() == 0);
}

TEST_CASE("an unchanged frame sends nothing, and the view follows a resize") {
  const Scratch scratch;
  write_hall(scratch, 150);
  Pty pty(scratch, in_the_hall);
  pty.see(sticky_hint);
  pty.type("\x1b");
  pty.see("> Resume");
  pty.resize(120, 40);
  pty.see(std::string(120, '#'));
  pty.see("Esc resumes");
  pty.read_for(0.2);
  const std::size_t before = pty.received.size();
  pty.type("qqq");
  pty.read_for(0.4);
  CHECK(pty.received.size() == before);
}

TEST_CASE("the terminal gets only ASCII under the C locale, and no colour under NO_COLOR") {
  const Scratch scratch;
  const auto bytes_under = [&](std::string_view variables) {
    Pty pty(scratch, join(variables, " exec cliffhop --terminal"));
    pty.see("> Play");
    pty.type("\r");
    pty.see(sticky_hint);
    return pty.received;
  };
  const auto has_colour = [](const std::string& bytes) {
    return occurrences(bytes, "\x1b[32m") + occurrences(bytes, "\x1b[36m") > 0;
  };
  const auto is_ascii = [](const std::string& bytes) {
    return std::ranges::all_of(bytes, [](char byte) { return byte >= 0; });
  };
  const std::string plain = bytes_under("LC_ALL=C NO_COLOR=1");
  CHECK((is_ascii(plain) && !has_colour(plain)));
  const std::string rich = bytes_under("TERM=nobody-knows-me");
  CHECK((!is_ascii(rich) && has_colour(rich)));
}

TEST_CASE("a level's text cannot command the terminal") {
  const Scratch scratch;
  const std::string text =
      "\x1b]0;x\x07\xc2\x9b"
      "5n\x9b\xe2\x80\xae界!";
  scratch.write("a/map.txt", join(text, "\n\n####\n"));
  scratch.write("a/metadata.txt", join("title ", text, "\nstart 1 1\nmessage 1 1 1 ", text, " Said",
                                       text, "\n", text));
  Pty pty(scratch, "exec cliffhop --terminal a");
  pty.see("Said?]0;x??5n");
  pty.type("\x03");
  CHECK(pty.wait_for_exit() == 0);
  for (const char* const part : {"\x1b]0", "\x07", "\x9b"}) {
    CHECK(occurrences(pty.received, part) == 0);
  }
}

TEST_CASE("with no terminal, or no display, the error says what to do") {
  const Scratch scratch;
  const Outcome piped = scratch.run("cliffhop --terminal");
  CHECK(piped.status == 1);
  CHECK_THAT(piped.err, Has("needs a terminal") && Has("ssh -t"));
  CHECK_THAT(scratch.run("cliffhop").err, Has("--terminal"));

  Pty dumb(scratch, "TERM=dumb exec cliffhop --terminal");
  CHECK(dumb.wait_for_exit() == 1);
  CHECK_THAT(dumb.received, Has("cannot move its cursor"));
  CHECK(dumb.is_restored());
}

TEST_CASE("without an audio device the terminal plays, and warns afterwards") {
  const Scratch scratch;
  Pty pty(scratch, "SDL_AUDIODRIVER=none exec cliffhop --terminal");
  pty.see("> Play");
  pty.type("\x03");
  CHECK(pty.wait_for_exit() == 0);
  pty.see("warning: no sound");
}

TEST_CASE("a gamepad and sound work in the terminal, with no video") {
  const Scratch scratch;
  Pty pty(scratch, R"(mkfifo pad; exec 4<>pad; printf 'plug\n\n\ndpdown 1\ndpdown 0\n' >&4
    cp "$BUILD/libvirtual_gamepad.so" .; touch mix
    LD_PRELOAD=./libvirtual_gamepad.so ASAN_OPTIONS="$ASAN_OPTIONS:verify_asan_link_order=0" \
    SDL_VIDEODRIVER=none SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=mix exec cliffhop --terminal)");
  pty.see("> Levels");
  pty.wait_until([&] { return scratch.read("mix").find_first_not_of('\0') != std::string::npos; });
  pty.type("\x03");
  CHECK(pty.wait_for_exit() == 0);
}

// GAME names another build to measure, such as a release's.
TEST_CASE("standing still in the terminal", "[.benchmark]") {
  constexpr double seconds = 10;
  std::vector<std::string> places = app::campaign(Assets());
  places.emplace_back();
  for (const std::string& place : places) {
    const Scratch scratch;
    Pty pty(scratch, join(R"(exec "${GAME:-cliffhop}" --terminal )", place));
    pty.see("@");
    pty.read_for(5);
    const auto bytes = static_cast<double>(pty.received.size());
    const double cpu = pty.cpu_seconds();
    pty.read_for(seconds);
    std::println("{:<16} {:5.0f} bytes a second, {:.2f}% of a core",
                 place.empty() ? "title screen" : place,
                 (static_cast<double>(pty.received.size()) - bytes) / seconds,
                 (pty.cpu_seconds() - cpu) / seconds * 100);
  }
}

}  // namespace cliffhop::test
