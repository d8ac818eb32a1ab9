#include "prove/headless.hpp"

#include <algorithm>
#include <format>

#include "prove/host.hpp"
#include "prove/old_system.hpp"
#include "prove/test_system.hpp"

namespace ship {
namespace {

constexpr std::string_view missing_library = "error while loading shared libraries";
// Emulation and Wine need longer to get as far.
constexpr int emulation_patience = 10;
constexpr int slow_start_moments = 3;

// The dummy driver has no OpenGL, so a game that needs it may give up, as long as it does so
// itself.
bool gave_up_in_good_order(const Game& game, int status, const std::string& errors) {
  return game.needs("opengl") && !game.has_check() && (status < 126 || status == 255) &&
         !errors.contains("(required by ") && !errors.contains("Unhandled ");
}

std::vector<Finding> misnamed_files(const Game& game, std::string_view trace) {
  std::map<std::string, std::string> by_lower_case;
  for (const auto& name : list_files(game.files)) {
    by_lower_case[lower_case(name)] = name;
  }
  const std::string top = std::format("/{}/", game.files.filename().string());
  std::map<std::string, Strings> asked_as;
  for (const auto& line : split(trace, "\n")) {
    const Strings pieces = split(line, "\"");  // 7 openat(AT_FDCWD,"path",O_RDONLY) = 3
    if (pieces.size() < 3) {
      continue;
    }
    const auto place = pieces[1].find(top);
    const std::string asked =
        fs::path(pieces[1].substr(place == std::string::npos ? 0 : place + top.size()))
            .lexically_normal();
    const auto file = by_lower_case.find(lower_case(replace_all(asked, "\\", "/")));
    if (file != by_lower_case.end()) {
      asked_as[file->second].push_back(asked);
    }
  }
  std::vector<Finding> findings;
  for (const auto& [file, names] : asked_as) {
    if (!std::ranges::contains(names, file)) {  // A game may try several spellings.
      findings.push_back({file, std::format("the game asks for it as \"{}\"", names.front()),
                          "spell the name the same in both places, with forward slashes"});
    }
  }
  return findings;
}

}  // namespace

HeadlessRun run_headless(const Game& game, Setting setting) {
  setting.arguments = game.manifest.check;
  setting.variables = {{"SDL_VIDEODRIVER", "dummy"}, {"SDL_RENDER_DRIVER", "software"}};
  const bool emulated = !setting.emulator.empty();
  const auto limit =
      game.has_check()
          ? game.limits.patience * (emulated ? emulation_patience : 1)
          : game.limits.moment * (emulated || !game.target.is_linux() ? slow_start_moments : 1);

  Launch launch(game, setting);
  const auto status = launch.process().wait_for(limit);
  launch.keep_log();
  HeadlessRun run{.output = launch.process().output()};
  if (!status && game.has_check()) {
    run.failure = std::format("it hangs: it was still running after {}", in_seconds(limit));
  } else if (status.value_or(0) != 0 &&
             !gave_up_in_good_order(game, *status, launch.process().errors())) {
    run.failure = launch.ending();
  }
  return run;
}

OldGlibcRun run_on_old_glibc(const Game& game, Setting setting,
                             const std::function<Failure(const Setting&)>& trial) {
  OldGlibcRun run;
  for (const Furnishing furnishing : {Furnishing::bare, Furnishing::desktop}) {
    const OldSystem system = oldest_system(game.target, game.manifest.glibc, furnishing);
    setting.layers = {system.root};
    setting.hardships.erase(Hardship::decimal_comma);  // Locale files suit only Debian 13's glibc.
    if (game.manifest.start != game.manifest.program) {
      setting.layers.push_back(ensure_layer("shell"));
    }
    run = {trial(setting),
           std::format("glibc {} of {}, with {}", system.glibc, system.origin,
                       furnishing == Furnishing::bare ? "nothing else installed"
                                                      : "only a desktop's basic libraries")};
    if (!run.failure || !run.failure->contains(missing_library)) {
      break;
    }
  }
  return run;
}

EmulatedRun run_emulated(const Game& game, const Hardships& hardships) {
  const fs::path qemu = ensure_layer("qemu");
  Layers layers = ensure_test_system(game.target, false);
  layers.push_back(qemu);
  const ScratchFolder folder(game.scratch);
  const fs::path trace = folder.path() / "trace";
  write_file(trace, "");
  const bool wide = game.target.bits == 64;
  const HeadlessRun run = run_headless(
      game, {.name = "old-cpu",
             .hardships = hardships,
             .layers = layers,
             .shared = {folder.path()},
             .emulator = {qemu / "usr/bin" / (wide ? "qemu-x86_64" : "qemu-i386"), "-cpu",
                          wide ? "qemu64,-pni" : "qemu32,-pni", "-d", "strace", "-D", trace}});
  return {run.failure, misnamed_files(game, read_file(trace))};
}

}  // namespace ship
