#include "prove/proof.hpp"

#include <unistd.h>

#include <algorithm>
#include <format>
#include <future>

#include "prove/headless.hpp"
#include "prove/host.hpp"
#include "prove/sandbox.hpp"
#include "prove/terminal.hpp"
#include "prove/test_system.hpp"
#include "prove/window.hpp"

namespace ship {
namespace {

constexpr std::string_view no_manifest = "the archive has no manifest";
constexpr std::string_view see_the_log = "see the logs and pictures in the evidence folder";

Hardships headless_part(Hardships hardships) {
  hardships.erase(Hardship::no_audio);
  hardships.erase(Hardship::no_opengl);
  return hardships;
}

Hardships hardships_for(const Game& game) {
  Hardships hardships{Hardship::started_elsewhere, Hardship::odd_names, Hardship::read_only};
  if (game.manifest.window && !game.needs("audio")) {
    hardships.insert(Hardship::no_audio);
  }
  if (game.manifest.window && !game.needs("opengl")) {
    hardships.insert(Hardship::no_opengl);
  }
  if (game.target.is_linux()) {
    hardships.insert(Hardship::decimal_comma);
  }
  return hardships;
}

/// The checks that apply to a game, none of them run.
std::vector<Check> plan(const Game& game, const std::string& reason) {
  std::vector<Check> checks;
  const auto add = [&](bool applies, std::string_view id, std::string_view title) {
    if (applies) {
      checks.push_back({std::string(id), std::string(title), Status::not_run, reason});
    }
  };
  const bool on_linux = game.target.is_linux();
  const bool unknown = !game.has_manifest;
  const bool wayland = unknown || std::ranges::contains(game.manifest.features, "sdl2:wayland");
  add(on_linux, "old-glibc", "runs on the oldest glibc to be had");
  add(!game.has_check(), "start", "starts");
  add(game.has_check() || unknown, "check", "its check command succeeds");
  add(game.manifest.window, "window", "shows the game in a window");
  add(game.manifest.window && wayland && game.target.name == "linux-x64", "wayland",
      "shows the game on Wayland");
  add(on_linux && game.has_terminal(), "terminal", "shows the game in a terminal");
  add(on_linux, "A13-run", "runs on a CPU with nothing beyond SSE2");
  for (const Hardship hardship : hardships_for(game)) {
    add(true, describe(hardship).id, describe(hardship).title);
  }
  add(on_linux, "R4", "asks for its files in their own letter case");
  add(!on_linux && game.manifest.window && game.has_check(), "R6",
      "prints its check's output, though it is a GUI program");
  return checks;
}

/// Fills in a plan. Its stages may run side by side, since each settles only its own checks.
class Proof {
 public:
  Proof(const Game& game, const std::string& sandbox_error, Report& report)
      : game_(game),
        report_(report),
        checks_(plan(game, "the program did not get that far")),
        hardships_(hardships_for(game)) {
    if (!game.has_manifest) {
      for (const char* id : {"check", "wayland"}) {
        skip(id, no_manifest);
      }
      forgo(Hardship::no_audio, no_manifest);
      forgo(Hardship::no_opengl, no_manifest);
    }
    if (!game.is_sandboxed()) {
      skip("old-glibc", sandbox_error);
      if (geteuid() == 0) {
        forgo(Hardship::read_only, "without a sandbox, no folder is read-only for root");
      }
    }
  }

  std::vector<Check> run() {
    const bool starts = headless();
    const Hardships bearable = starts ? headless_part(hardships_) : Hardships{};
    auto on_old_systems = std::async(std::launch::async, [&] {
      if (game_.target.is_linux()) {
        attempt({"old-glibc"}, [&] { old_glibc(starts, bearable); });
        attempt({"terminal"}, [&] { terminal(starts, bearable); });
        attempt({"A13-run", "R4"}, [&] { old_cpu(starts, bearable); });
      }
    });
    if (game_.manifest.window) {
      attempt({"window", "wayland", "R5-audio", "R5-gpu"}, [&] { window(); });
    }
    on_old_systems.get();
    return checks_;
  }

 private:
  Check* find(std::string_view id) {
    const auto found = std::ranges::find(checks_, id, &Check::id);
    return found == checks_.end() ? nullptr : &*found;
  }

  void skip(std::string_view id, std::string_view reason) {
    if (Check* check = find(id); check != nullptr && check->status == Status::not_run) {
      check->detail = reason;
    }
  }

  void forgo(Hardship hardship, std::string_view reason) {
    hardships_.erase(hardship);
    skip(describe(hardship).id, reason);
  }

  void settle(std::string_view id, std::string detail, const Failure& failure,
              std::string_view remedy) {
    Check& check = *find(id);
    check.status = failure ? Status::failed : Status::passed;
    check.detail = std::move(detail);
    if (failure) {
      check.findings.push_back({game_.manifest.start, *failure, std::string(remedy)});
    }
  }

  void attempt(const Strings& ids, const std::function<void()>& stage) {
    try {
      stage();
    } catch (const CannotRun& reason) {
      for (const auto& id : ids) {
        skip(id, reason.what());
      }
    }
  }

  std::string where() const { return game_.target.is_linux() ? "on Debian 13" : "under Wine"; }

  void blame(Hardship hardship, const std::string& failure) {
    hardships_.erase(hardship);  // Later runs would only fail again, and under the wrong name.
    settle(describe(hardship).id, "", failure, describe(hardship).remedy);
  }

  /// Runs `trial` under the hardships, and settles their checks. Returns any other failure.
  Failure endure(const std::string& name, const Hardships& hardships,
                 const std::function<Failure(const Setting&)>& trial) {
    const Diagnosis diagnosis = diagnose(hardships, [&](const Hardships& chosen) {
      const std::string_view variant = chosen.empty() ? "plain" : describe(*chosen.begin()).id;
      return trial({chosen == hardships ? name : std::format("{}-{}", name, variant), chosen});
    });
    for (const Hardship hardship : diagnosis.withstood) {
      const Check& so_far = *find(describe(hardship).id);
      settle(so_far.id,
             std::format("{} the {} run",
                         so_far.status == Status::passed ? so_far.detail + " and" : "in", name),
             std::nullopt, "");
    }
    for (const auto& [hardship, failure] : diagnosis.blamed) {
      blame(hardship, failure);
    }
    return diagnosis.failure;
  }

  bool headless() {
    const std::string id = game_.has_check() ? "check" : "start";
    std::string output;
    Failure failure = endure(id, headless_part(hardships_), [&](const Setting& setting) {
      const HeadlessRun run = run_headless(game_, setting);
      output = run.failure ? output : run.output;
      return run.failure;
    });
    if (!failure && game_.has_check()) {
      report_.check_output = output;
      failure = compare_locales();
    }
    if (!failure && find("R6") != nullptr) {
      settle("R6", where(), trim(output).empty() ? Failure("it printed nothing") : std::nullopt,
             "have the check print a line; call AttachConsole() only if no output is redirected");
    }
    settle(id, where() + ", on SDL's dummy drivers", failure, see_the_log);
    return !failure;
  }

  // A misread number rarely stops a program, but it changes what the check prints.
  Failure compare_locales() {
    if (!hardships_.contains(Hardship::decimal_comma)) {
      return std::nullopt;
    }
    const auto output_with = [&](const Hardships& hardships) {
      return run_headless(game_, {"check-again", hardships}).output;
    };
    const Hardships with_comma = headless_part(hardships_);
    Hardships with_point = with_comma;
    with_point.erase(Hardship::decimal_comma);
    const std::string earlier = std::exchange(report_.check_output, output_with(with_point));
    if (earlier == report_.check_output) {
      return std::nullopt;
    }
    if (const auto drift = first_difference(report_.check_output, output_with(with_point))) {
      return "it prints something else each time: " + *drift;
    }
    if (const auto change = first_difference(output_with(with_comma), report_.check_output)) {
      blame(Hardship::decimal_comma, "with a comma, " + *change);
    }
    return std::nullopt;
  }

  void old_glibc(bool starts, const Hardships& hardships) {
    if (starts && game_.is_sandboxed()) {
      const OldGlibcRun run = run_on_old_glibc(
          game_, {"old-glibc", hardships},
          [&](const Setting& setting) { return run_headless(game_, setting).failure; });
      settle("old-glibc", run.system, run.failure,
             "bundle each library that it loads, and link all against the glibc floor, or raise "
             "`glibc` in ship.toml");
    }
  }

  // The old system has no terminfo files, so it also shows that the game needs none installed.
  void terminal(bool starts, const Hardships& hardships) {
    if (!starts || !game_.has_terminal()) {
      return;
    }
    const Setting setting{"terminal", hardships};
    const auto trial = [&](const Setting& chosen) { return run_in_terminal(game_, chosen); };
    const OldGlibcRun run = find("old-glibc")->status == Status::passed
                                ? run_on_old_glibc(game_, setting, trial)
                                : OldGlibcRun{trial(setting), "Debian 13"};
    settle("terminal",
           std::format("on {}; steps: {}", run.system, game_.manifest.terminal.steps.size()),
           run.failure, "see its last screen and its log in the evidence folder");
  }

  // Even if the game does not start, since the trace may tell why.
  void old_cpu(bool starts, const Hardships& hardships) {
    const EmulatedRun run = run_emulated(game_, hardships);
    if (starts) {
      settle("A13-run", "under qemu", run.failure,
             "remove -march and -m flags beyond SSE2, or guard such code with SDL_HasSSE3() and "
             "its like");
    }
    if (!run.failure || !run.misnamed_files.empty()) {
      Check& check = *find("R4");
      check.status = run.misnamed_files.empty() ? Status::passed : Status::failed;
      check.detail = "traced on SDL's dummy drivers";
      check.findings = run.misnamed_files;
    }
  }

  void window() {
    Picture picture;
    const Failure failure = endure("window", Hardships(hardships_), [&](const Setting& setting) {
      const WindowRun run = run_in_window(game_, setting);
      picture = run.failure ? picture : run.picture;
      return run.failure;
    });
    settle("window",
           std::format("{} and Xvfb, with SDL held to its {} driver; smoke steps: {}", where(),
                       game_.target.is_linux() ? "x11" : "windows", game_.manifest.smoke.size()),
           failure, see_the_log);
    if (failure) {
      return;
    }
    write_png(game_.evidence_file(".png"), picture, Compression::small);  // For the download page.
    report_.screenshot = game_.evidence_file(".png").filename();
    if (game_.has_manifest && find("wayland") != nullptr) {
      settle("wayland", "under Weston, with SDL held to its wayland driver",
             run_on_wayland(game_, hardships_, picture.width, picture.height), see_the_log);
    }
  }

  const Game& game_;
  Report& report_;
  std::vector<Check> checks_;
  Hardships hardships_;  ///< Those that can be imposed here, and have not been blamed.
};

}  // namespace

void list_run_checks(const Game& game, const std::string& reason, Report& report) {
  std::ranges::move(plan(game, reason), std::back_inserter(report.checks));
}

void prove(Game game, Report& report) {
  const Strings files = list_files(game.files);
  for (const auto& name : {game.manifest.start, game.manifest.program}) {
    if (!std::ranges::binary_search(files, name)) {
      const Finding finding{name, "the manifest names it, but the archive does not hold it",
                            "make the archive again"};
      report.checks.push_back({"start", "starts", Status::failed, "", {finding}});
      return;
    }
  }
  try {
    require_program_support(game.target);
    ensure_test_system(game.target, false);
  } catch (const CannotRun& reason) {
    list_run_checks(game, reason.what(), report);
    return;
  }
  std::string sandbox_error;
  if (const auto bubblewrap = find_bubblewrap()) {
    game.bubblewrap = *bubblewrap;
  } else {
    sandbox_error = describe_missing_sandbox(game.target, bubblewrap.error());
    report.checks.push_back(
        {"sandbox", "runs with no network and none of our files", Status::not_run, sandbox_error});
  }
  std::ranges::move(Proof(game, sandbox_error, report).run(), std::back_inserter(report.checks));
}

}  // namespace ship
