#pragma once

#include <catch2/catch_test_macros.hpp>
#include <format>
#include <thread>

#include "base/process.hpp"
#include "deps/compiler.hpp"
#include "prove/host.hpp"
#include "prove/layer.hpp"
#include "prove/proof.hpp"
#include "system_call_filter.hpp"

namespace ship {

/// An unpacked console game. On linux-x64 its program is linux_game.c, named after its fault.
class Fixture {
 public:
  explicit Fixture(const std::string& program, std::string_view target = "linux-x64") {
    // No system is known with this glibc, so nothing is downloaded unless a test lowers it.
    game = {.files = folder_.path() / "game",
            .target = target_named(target),
            .manifest = {.name = "game",
                         .version = "1",
                         .target = std::string(target),
                         .glibc = "2.99",
                         .program = program,
                         .start = program,
                         .check = {"--check"},
                         .window = false},
            .scratch = folder_.path(),
            .evidence = evidence() / "game",
            .limits = {.moment = std::chrono::milliseconds(50)}};
    write_file(game.files / "data/speed.txt", "1.5");
    copy_into_place(LINUX_GAME, game.files / program);
  }

  fs::path evidence() const { return folder_.path() / "evidence"; }

  /// A Linux program has no start files, and links against the test system's libraries.
  void compile(const char* source, const Strings& flags) const {
    const Compiler compiler(game.target);
    compiler.install();
    Command command{{compiler.get_program_path("gcc"), fs::path(FIXTURE_SOURCES) / source, "-o",
                     game.files / game.manifest.program}};
    if (game.target.is_linux()) {
      const fs::path libraries = ensure_layer(get_layer_name("debian13-desktop", game.target)) /
                                 get_library_directory(game.target.bits);
      command.arguments.append_range(Strings{"-nostdlib", "-L", libraries, "-Xlinker",
                                             "-rpath-link=" + libraries.string(), "-l:libc.so.6"});
    }
    command.arguments.append_range(flags);
    output_of(command);
  }

  void with_window(const Strings& smoke = {}) {
    game.manifest.window = true;
    game.manifest.smoke = smoke;
  }

  void with_launcher(std::string_view first_line = "") {
    game.manifest.start = "start.sh";
    write_file(game.files / "start.sh",
               std::format("#!/bin/sh\n{}\ncd \"$(dirname \"$(readlink -f \"$0\")\")\"\n"
                           "exec ./{} \"$@\"\n",
                           first_line, game.manifest.program));
    fs::permissions(game.files / "start.sh", fs::perms::owner_all);
  }

  Report prove() const {
    Report report;
    ship::prove(game, report);
    UNSCOPED_INFO(to_text(report));
    return report;
  }

  Report prove_without_namespaces() const {
    Report report;
    run_without_namespaces([&] { ship::prove(game, report); });
    UNSCOPED_INFO(to_text(report));
    return report;
  }

  Game game;

 private:
  ScratchFolder folder_;
};

inline void skip_without_sandbox() {
  if (const Strings limits = host_limits(target_named("linux-x64")); !limits.empty()) {
    SKIP(limits.front());
  }
}

inline Check check_named(const Report& report, std::string_view id) {
  const auto found = std::ranges::find(report.checks, id, &Check::id);
  if (found == report.checks.end()) {
    throw Error("no check {} in\n{}", id, to_text(report));
  }
  return *found;
}

/// Why a check failed.
inline std::string cause_of(const Report& report, std::string_view id) {
  const Check check = check_named(report, id);
  return check.status == Status::failed ? check.findings.at(0).cause : "(it did not fail)";
}

/// A fault that shows only when time is up needs a short limit. On a busy machine the game may not
/// reach its fault within that, so it gets a second, longer try.
inline Report prove_briefly(Fixture& fixture, std::chrono::milliseconds patience,
                            std::string_view id, std::string_view cause) {
  fixture.game.limits.patience = patience;
  if (Report report = fixture.prove(); cause_of(report, id).contains(cause)) {
    return report;
  }
  fixture.game.limits.patience = 10 * patience;
  return fixture.prove();
}

inline Strings failed_checks(const Report& report) {
  Strings ids;
  for (const Check& check : report.checks) {
    if (check.status == Status::failed) {
      ids.push_back(check.id);
    }
  }
  return ids;
}

inline bool eventually(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 600; ++tries) {
    if (condition()) {
      return true;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return false;
}

}  // namespace ship
