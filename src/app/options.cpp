#include "app/options.hpp"

#include <getopt.h>

#include <array>

#include "app/tour.hpp"
#include "base/files.hpp"

namespace cliffhop::app {
namespace {

constexpr auto long_options = std::to_array<option>({
    {"camera", required_argument, nullptr, 'c'},
    {"check", no_argument, nullptr, 'k'},
    {"headless", no_argument, nullptr, 'H'},
    {"help", no_argument, nullptr, 'h'},
    {"record", required_argument, nullptr, 'o'},
    {"render", required_argument, nullptr, 'R'},
    {"replay", required_argument, nullptr, 'r'},
    {"screen", required_argument, nullptr, 'm'},
    {"screenshot", required_argument, nullptr, 's'},
    {"self-test", no_argument, nullptr, 'T'},
    {"skin", required_argument, nullptr, 'S'},
    {"terminal", no_argument, nullptr, 'e'},
    {"trace", no_argument, nullptr, 't'},
    {"verbose", no_argument, nullptr, 'v'},
    {"version", no_argument, nullptr, 'V'},
    {},
});

void require(bool condition, std::string_view problem) {
  if (!condition) {
    throw UsageError(join(problem, " See cliffhop --help."));
  }
}

void check_combination(const Options& options) {
  const bool needs_level = options.command == Command::check || options.command == Command::render;
  require(!needs_level || !options.level.empty(), "--check and --render need a LEVEL.");
  require(options.command != Command::self_test || options.level.empty(),
          "--self-test takes no LEVEL.");
  require(options.command == Command::play ||
              (options.replay + options.record + options.screenshot).empty(),
          "--replay, --record and --screenshot do not go with --check, --render or --self-test.");
  require(options.command != Command::play || !options.headless || !options.replay.empty() ||
              options.screen,
          "--headless needs --replay FILE.");
  require(!options.screen || (!options.screenshot.empty() && options.replay.empty()),
          "--screen needs --screenshot OUT.png, and takes no --replay.");
  require(
      !options.terminal ||
          (options.command == Command::play && !options.headless && options.screenshot.empty()),
      "--terminal does not go with --headless, --screenshot, --check, --render or --self-test.");
  for (const std::string& output : {options.record, options.screenshot, options.render}) {
    const std::string extension = extension_of(output);
    require(extension != ".map" && extension != ".tmx" && extension != ".tmj",
            join(quote(output), " would be overwritten. Name the output before the LEVEL."));
  }
  require(!options.trace || options.headless, "--trace needs --headless.");
}

}  // namespace

Options parse_options(std::span<char*> arguments) {
  Options options;
  const auto choose = [&](Command command) {
    require(options.command == Command::play, "give only one of --check, --render, --self-test.");
    options.command = command;
  };
  const auto value = [] {
    require(*optarg != '\0' && !std::string_view(optarg).starts_with("--"),
            "an option lacks its value.");
    return optarg;
  };
  const auto set_level = [&](const char* level) {
    require(options.level.empty(), join(quote(level), " is a second LEVEL; give one."));
    options.level = level;
  };
  opterr = 0;
  const int count = static_cast<int>(arguments.size());
  // The - keeps the arguments in order, so `at` is the one being read.
  for (int at = 1, code = 0;
       (code = getopt_long(count, arguments.data(), "-:h", long_options.data(), nullptr)) != -1;
       at = optind) {
    const std::string given = quote(arguments[static_cast<std::size_t>(at)]);
    // clang-format off
    switch (code) {
      case 'h': return {.command = Command::help};
      case 'V': return {.command = Command::version};
      case 1: set_level(optarg); break;
      case 'k': choose(Command::check); break;
      case 'T': choose(Command::self_test); break;
      case 'R': choose(Command::render); options.render = value(); break;
      case 'r': options.replay = value(); break;
      case 'o': options.record = value(); break;
      case 's': options.screenshot = value(); break;
      case 'S': options.skin = value(); break;
      case 'H': options.headless = true; break;
      case 'e': options.terminal = true; break;
      case 'm':
        options.screen = screen_named(optarg);
        options.headless = true;
        require(options.screen.has_value(), join(quote(optarg), " is not a screen."));
        break;
      case 't': options.trace = true; break;
      case 'v': options.verbose = true; break;
      case 'c':
        options.camera = camera_named(optarg);
        require(options.camera.has_value(), "--camera takes fixed, zone or fluid.");
        break;
      default: require(false, join(given, code == ':' ? " needs a value." : " is not an option."));
    }
    // clang-format on
  }
  for (const char* const level : arguments.subspan(static_cast<std::size_t>(optind))) {
    set_level(level);
  }
  // As when a replay is dropped on the program's icon.
  if (options.command == Command::play && options.replay.empty() &&
      extension_of(options.level) == ".replay") {
    options.replay.swap(options.level);
  }
  check_combination(options);
  return options;
}

std::string_view usage() {
  return R"(Usage: cliffhop [OPTION...] [LEVEL]

Starts at the title screen, or plays LEVEL: a campaign level's name, a .map, .tmx or .tmj file,
or a folder with a map.txt.

  --terminal            play in this terminal, with no window
  --replay FILE         watch a replay; LEVEL overrides the one that it names
    --headless          no window or sound, at full speed; print the result and a state hash
    --trace             with --headless, print only tick, x, y and finish for each tick
  --record FILE         write the last attempt as a replay on leaving
  --screenshot OUT.png  write the last frame
    --screen NAME       with no window, of a menu: title, levels, options, keys, buttons, credits,
                        pause, results or ending, as if the levels before LEVEL were finished
  --camera MODE         fixed, zone or fluid
  --skin FILE           a 256 x 128 PNG to wear
  --verbose             name the video driver, the renderer and each menu row on standard error

  --check LEVEL         load the level and print its size and counts as JSON
  --render OUT.png LEVEL  draw the whole level's own art
  --self-test           decode every asset, replay every campaign level, draw and mix
  --help, --version

Keys: arrows or WASD move and climb, Space jumps, X or J fires, R restarts, C changes the camera,
Esc pauses, F1 shows hitboxes, F11 or Alt+Enter fills the screen. Options has the bindings.

Exit status: 0 fine, 1 the input or the check failed, 2 wrong usage.
)";
}

}  // namespace cliffhop::app
