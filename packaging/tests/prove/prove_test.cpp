#include <unistd.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <csignal>
#include <format>
#include <fstream>

#include "archive/archive.hpp"
#include "prove/picture.hpp"
#include "prove/proof.hpp"
#include "prove/verify.hpp"
#include "prove_fixture.hpp"

using namespace ship;
using namespace std::chrono_literals;
using Catch::Matchers::ContainsSubstring;

TEST_CASE("smoke steps are parsed, and a wrong one gets the valid forms") {
  CHECK(std::get<smoke::Wait>(parse_smoke_step("wait 1.5")).time == 1500ms);
  CHECK(std::get<smoke::Key>(parse_smoke_step(" key  Return")).name == "Return");
  CHECK(std::get<smoke::Click>(parse_smoke_step("click 3 4")).y == 4);
  CHECK(std::get<smoke::ExpectColour>(parse_smoke_step("expect colour 1 2 #A0b1c2")).rgb ==
        0xa0b1c2);
  for (const char* wrong : {"", "wait", "wait -1", "wait nan", "wait 1e9", "key Enter", "key --x",
                            "click 1", "click 1 2x", "expect", "expect colour 1 2 #fff"}) {
    CHECK_THROWS_WITH(parse_smoke_step(wrong), ContainsSubstring("expect colour X Y #RRGGBB"));
  }
}

TEST_CASE("a blank window on a desktop is no picture") {
  const Picture screen{3, 2, {0, 0xffffff, 0xffffff, 0, 0, 0}};
  CHECK(screen.has_several_colours());
  CHECK(screen.without_border(0).width == 2);
  CHECK(!screen.without_border(0).has_several_colours());
}

TEST_CASE("R9: output that differs between targets is shown") {
  const auto ran = [](const char* target, const char* output, Status status = Status::passed) {
    return Report{"game", target, {{"check", "", status}}, output};
  };
  std::vector same{ran("linux-x64", "a\nb\n"), ran("win32", "a\r\nb\r\n"),
                   ran("win64", "", Status::not_run)};
  compare_check_outputs(same);
  CHECK(check_named(same[0], "R9").status == Status::passed);
  CHECK(check_named(same[2], "R9").status == Status::not_run);

  std::vector different{ran("linux-x64", "a\nb\n"), ran("win32", "a\nc\n")};
  compare_check_outputs(different);
  CHECK_THAT(cause_of(different[1], "R9"),
             ContainsSubstring(R"(line 2 is "c", not "b" as on linux-x64)"));

  std::vector silent{ran("linux-x64", ""), ran("win32", "")};
  compare_check_outputs(silent);
  CHECK(check_named(silent[0], "R9").status == Status::not_run);

  std::vector alone{ran("win32", "a")};
  compare_check_outputs(alone);
  CHECK(alone[0].checks.size() == 1);
}

TEST_CASE("a terminal mode is started in a pseudo-terminal, and its screen is read") {
  const TerminalMode mode{{"--text"}, {"expect Title", "type p\r", "expect Playing"}};
  Fixture good("good");
  good.game.manifest.terminal = mode;
  CHECK(check_named(good.prove(), "terminal").status == Status::passed);
  CHECK_THAT(read_file(good.evidence() / "game-terminal.txt"), ContainsSubstring("    Title"));

  good.game.manifest.terminal.steps = {"expect Playing"};
  const std::string_view cause = "did not show \"Playing\"";
  CHECK(cause_of(prove_briefly(good, 300ms, "terminal", cause), "terminal").contains(cause));

  Fixture dying("dies-later");
  dying.game.manifest.terminal = mode;
  CHECK_THAT(cause_of(dying.prove(), "terminal"), ContainsSubstring("wrong key"));
}

TEST_CASE("a good game passes, with its smoke steps and its pictures") {
  Fixture fixture("good");
  fixture.with_window({"key space", "expect change", "expect colour 10 10 #00ff00", "wait 0.01",
                       "click 10 10", "expect colour 99 99 #0000ff"});
  const Report report = fixture.prove();
  CHECK(failed_checks(report).empty());
  for (const char* id : {"check", "window", "A13-run", "R1", "R2", "R4", "R5-audio", "R10"}) {
    CHECK(check_named(report, id).status == Status::passed);
  }
  CHECK(report.check_output == "speed 15\n");
  CHECK(read_png(fixture.evidence() / report.screenshot).width == 250);
  CHECK(read_png(fixture.evidence() / "game-window-0.png").colour_at(5, 5) == 0xff0000);
  CHECK(read_png(fixture.evidence() / "game-window-2.png").colour_at(5, 5) == 0x00ff00);
}

TEST_CASE("a game that asks for the full screen gets it") {
  Fixture fixture("full-screen");
  fixture.with_window({"expect colour 1900 1100 #202020"});
  CHECK(check_named(fixture.prove(), "window").status == Status::passed);
}

TEST_CASE("each fault of a console program fails just the checks that name it") {
  const auto [fault, ids, cause] = GENERATE(table<const char*, Strings, const char*>({
      {"crashes-early", {"check"}, "SIGABRT"},
      {"never-the-same", {"check"}, "something else each time"},
      {"uses-sse3", {"A13-run"}, "SIGILL"},
      {"uses-working-folder", {"R1"}, "cannot read data"},
      {"trusts-argv", {"R1"}, "cannot read data"},
      {"ascii-only", {"R2"}, "bad letter"},
      {"wrong-case", {"check", "R4"}, "data/Speed.TXT"},
      {"follows-locale", {"R10"}, R"("speed 10", not "speed 15")"},
  }));
  CAPTURE(fault);
  const Report report = Fixture(fault).prove();
  REQUIRE(failed_checks(report) == ids);
  CHECK_THAT(cause_of(report, ids.back()), ContainsSubstring(cause));
}

TEST_CASE("the sandbox has a read-only install folder and no network") {
  skip_without_sandbox();
  CHECK(failed_checks(Fixture("writes-beside-itself").prove()) == Strings{"R3"});
  CHECK(check_named(Fixture("counts-networks").prove(), "check").status == Status::passed);
}

TEST_CASE("a check that hangs is stopped") {
  Fixture fixture("hangs");
  fixture.game.limits.patience = 30ms;
  CHECK_THAT(cause_of(fixture.prove(), "check"), ContainsSubstring("it hangs"));
}

TEST_CASE("with no check command, a game must survive a moment") {
  for (const std::string fault : {"good", "crashes-early"}) {
    Fixture fixture(fault);
    fixture.game.manifest.check.clear();
    fixture.game.limits.moment = fault == "good" ? 50ms : 10s;
    CHECK(check_named(fixture.prove(), "start").status ==
          (fault == "good" ? Status::passed : Status::failed));
  }
}

TEST_CASE("a blank window fails") {
  Fixture fixture("blank");
  fixture.with_window();
  const Report report = prove_briefly(fixture, 200ms, "window", "stayed blank");
  CHECK_THAT(cause_of(report, "window"), ContainsSubstring("stayed blank"));
}

TEST_CASE("each other fault in a window is named", "[slow]") {
  const auto [fault, step, id, cause] =
      GENERATE(table<const char*, const char*, const char*, const char*>({
          {"offscreen", "wait 0", "window", "no window"},
          {"dies-later", "wait 0", "window", "SIGABRT"},
          {"message-box", "wait 0", "window", "a message box"},
          {"good", "expect change", "window", R"(step 1, "expect change")"},
          {"good", "expect colour 5 5 #ffffff", "window", "the colour was #ff0000"},
          {"good", "click 900 5", "window", "only 250 x 250"},
          {"needs-audio", "wait 0", "R5-audio", "no audio device"},
          {"needs-opengl", "wait 0", "R5-gpu", "no OpenGL"},
      }));
  CAPTURE(fault, step);
  Fixture fixture(fault);
  fixture.with_window({step});
  fixture.game.limits.moment = std::string_view(fault).contains("dies") ? 10s : 50ms;
  const Report report = prove_briefly(fixture, 1s, id, cause);
  REQUIRE(failed_checks(report) == Strings{id});
  CHECK_THAT(cause_of(report, id), ContainsSubstring(cause));
}

TEST_CASE("what a game says it needs, it gets") {
  Fixture fixture("needs-audio");
  fixture.with_window();
  fixture.game.manifest.needs = {"audio"};
  const Report report = fixture.prove();
  CHECK(failed_checks(report).empty());
  CHECK(check_named(report, "window").status == Status::passed);
  CHECK_THROWS(check_named(report, "R5-audio"));
}

TEST_CASE("a launcher's program is the one that is emulated") {
  Fixture fixture("uses-sse3");
  fixture.with_launcher();
  CHECK(failed_checks(fixture.prove()) == Strings{"A13-run"});
}

TEST_CASE("a manifest cannot start what is outside its archive") {
  Fixture fixture("good");
  fixture.game.manifest.start = "../game/good";
  CHECK_THAT(cause_of(fixture.prove(), "start"), ContainsSubstring("does not hold it"));
}

TEST_CASE("verify_all compares the archives of one project, and reports a damaged one") {
  const ScratchFolder folder;
  std::vector<fs::path> paths;
  for (const auto& [name, speed] : {std::pair{"a", "1.5"}, {"a", "2.5"}, {"b", "3.5"}}) {
    Fixture fixture("good");
    fixture.game.manifest.name = name;
    write_file(fixture.game.files / "data/speed.txt", speed);
    write_file(fixture.game.files / manifest_file_name, to_text(fixture.game.manifest));
    paths.push_back(folder.path() / std::format("game-{}.tar.gz", speed));
    write_archive(fixture.game.files, paths.back(), 0);
  }
  paths.push_back(folder.path() / "cut.tar.gz");
  write_file(paths.back(), read_file(paths[0]).substr(0, 900));

  const auto reports = verify_all(paths, {.evidence = folder.path() / "evidence"});
  CHECK_THAT(cause_of(reports[0], "R9"), ContainsSubstring("speed 25"));
  CHECK(check_named(reports[2], "check").status == Status::passed);
  CHECK_THROWS(check_named(reports[2], "R9"));
  CHECK(failed_checks(reports[3]) == Strings{"archive"});
  CHECK(fs::exists(folder.path() / "evidence/game-3.5-check.log"));
  CHECK(check_named(verify(paths[0], {.run = false}), "check").status == Status::not_run);
}

TEST_CASE("a folder with no manifest is run as far as it can be", "[slow]") {
  const Fixture fixture("good");
  const Report report = verify(fixture.game.files, {.limits = fixture.game.limits});
  CHECK(check_named(report, "window").status == Status::passed);
  CHECK_THAT(check_named(report, "check").detail, ContainsSubstring("no manifest"));
}

TEST_CASE("a killed verify leaves no process and no scratch", "[slow]") {
  const int signal = GENERATE(SIGINT, SIGKILL);
  const ScratchFolder temporary;
  Environment environment = current_environment();
  environment["TMPDIR"] = temporary.path();
  Process child({{this_program(), "verifies a game that hangs"}, {}, environment},
                Process::Output::captured);
  const auto running = [&] {
    return std::ranges::any_of(fs::directory_iterator("/proc"), [&](const auto& process) {
      std::string program;
      std::getline(std::ifstream(process.path() / "cmdline"), program, '\0');
      return program.starts_with(temporary.path().string());
    });
  };
  REQUIRE(eventually(running));
  child.send(signal);
  CHECK(eventually([&] { return !running(); }));
  CHECK(eventually([&] {
    return std::ranges::none_of(fs::directory_iterator(temporary.path()), [](const auto& left) {
      return fs::exists(left.path() / "unpacked");
    });
  }));
}

TEST_CASE("verifies a game that hangs", "[.]") {
  const Fixture fixture("hangs");
  FAIL(to_text(verify(fixture.game.files, {})));
}

TEST_CASE("a program that needs a newer glibc fails on the old one", "[slow]") {
  skip_without_sandbox();
  const char* target = GENERATE("linux-x86", "linux-x64");
  Fixture fixture("game", target);
  fixture.game.manifest.glibc = "2.17";
  fixture.compile("old_game.c", {});
  fixture.with_launcher();
  const Check good = check_named(fixture.prove(), "old-glibc");
  CHECK(good.status == Status::passed);
  CHECK_THAT(good.detail, ContainsSubstring("glibc 2.17") || ContainsSubstring("glibc 2.31"));

  fixture.compile("old_game.c", {"-DNEEDS_NEW_GLIBC"});
  CHECK_THAT(cause_of(fixture.prove(), "old-glibc"), ContainsSubstring("GLIBC_2.34"));
}

TEST_CASE("a higher floor, or a desktop's library, gets a system that has it", "[slow]") {
  skip_without_sandbox();
  Fixture fixture("good");  // It links libxcb.
  fixture.game.manifest.glibc = "2.34";
  const Check check = check_named(fixture.prove(), "old-glibc");
  CHECK(check.status == Status::passed);
  CHECK_THAT(check.detail, ContainsSubstring("glibc 2.36") && ContainsSubstring("desktop"));
}

TEST_CASE("a game must show a picture on Wayland", "[slow]") {
  Fixture fixture("good");
  fixture.with_window();
  fixture.game.manifest.features = {"sdl2:wayland"};
  CHECK_THAT(cause_of(fixture.prove(), "wayland"), ContainsSubstring("no X11"));

  const ScratchFolder weston;
  get_layer_packages("weston").extract(weston.path());
  fs::copy_file(weston.path() / "usr/bin/weston-simple-shm", fixture.game.files / "client");
  fixture.with_launcher(
      R"sh([ "$SDL_VIDEODRIVER" = wayland ] && exec "$(dirname "$(readlink -f "$0")")/client")sh");
  CHECK(check_named(fixture.prove(), "wayland").status == Status::passed);

  fixture.with_launcher(R"([ "$SDL_VIDEODRIVER" = wayland ] && exec sleep 60)");
  const Report report = prove_briefly(fixture, 1s, "wayland", "no picture");
  CHECK_THAT(cause_of(report, "wayland"), ContainsSubstring("no picture"));
}

TEST_CASE("a good Windows game passes under Wine, with or without a sandbox", "[slow]") {
  const char* target = GENERATE("win32", "win64");
  const bool sandbox = GENERATE(true, false);
  CAPTURE(target, sandbox);
  Fixture fixture("good.exe", target);
  fixture.compile("windows_game.c", {"-mwindows"});
  fixture.with_window({"key space", "expect colour 10 10 #00ff00"});
  const Report report = sandbox ? fixture.prove() : fixture.prove_without_namespaces();
  CHECK(failed_checks(report).empty());
  CHECK(check_named(report, "window").status == Status::passed);
  CHECK_THAT(check_named(report, "window").detail, ContainsSubstring("under Wine"));
  CHECK(report.check_output == "speed 15\r\n");
}

TEST_CASE("each fault of a Windows game is named", "[slow]") {
  const auto [fault, window, id, cause] =
      GENERATE(table<const char*, bool, const char*, const char*>({
          {"crashes.exe", false, "check", "illegal instruction"},
          {"code-page.exe", false, "R2", "status 1"},
          {"silent.exe", true, "R6", "printed nothing"},
          {"blank.exe", true, "window", "stayed blank"},
          {"message-box.exe", true, "window", "a message box"},
      }));
  CAPTURE(fault);
  Fixture fixture(fault, "win64");
  fixture.compile("windows_game.c", {"-mwindows"});
  fixture.game.manifest.window = window;
  const Report report =
      prove_briefly(fixture, std::string_view(fault).contains("blank") ? 4s : 60s, id, cause);
  REQUIRE(failed_checks(report) == Strings{id});
  CHECK_THAT(cause_of(report, id), ContainsSubstring(cause));
}
