#include <algorithm>

#include "audit/policy.hpp"
#include "game_folder.hpp"

namespace ship {
namespace {

Strings ids_with(const Report& report, Status status) {
  Strings ids;
  for (const Check& check : report.checks) {
    if (check.status == status) {
      ids.push_back(check.id);
    }
  }
  return ids;
}

void expect_sound(const Report& report) { CHECK(shortcomings(report).empty()); }

/// That check, and no other, fails, and one of its findings names the file and the cause.
void expect_fault(const Report& report, const std::string& id, std::string_view file,
                  std::string_view cause) {
  INFO(to_text(report) << "expected " << file << ": " << cause);
  REQUIRE(ids_with(report, Status::failed) == Strings{id});
  const auto& findings = std::ranges::find(report.checks, id, &Check::id)->findings;
  CHECK(std::ranges::any_of(findings, [&](const Finding& finding) {
    return finding.file == file && finding.cause.contains(cause) && !finding.remedy.empty();
  }));
}

Report with_library(std::string_view target, std::string_view name) {
  GameFolder game(target);
  game.use_library(name);
  return game.sealed_report();
}

Report with_program(std::string_view target, std::string_view name) {
  GameFolder game(target);
  game.use_program(name);
  return game.sealed_report();
}

constexpr std::string_view shared_object = "lib/libgreet.so.1";

}  // namespace

TEST_CASE("an unharmed release passes every check that applies to it") {
  const auto [target, ids] = GENERATE(table<const char*, const char*>({
      {"linux-x86", "A1 A2 A3 A5 A6 A7 A8 A9 A10 A11 A12 A13 A14 A15"},
      {"linux-x64", "A1 A2 A3 A5 A6 A7 A8 A9 A10 A12 A13 A14 A15"},
      {"win32", "A1 A2 A3 A4 A8 A9 A10 A12 A13 A14 A15"},
      {"win64", "A1 A2 A3 A4 A8 A9 A10 A12 A13 A14 A15"},
  }));
  GameFolder game(target);
  game.put("data/été 日本.txt", "MZ is not always a program");
  game.seal();
  for (const fs::path& path : {game.top, game.pack()}) {
    const Audit result = audit(path);
    INFO(to_text(result.report));
    expect_sound(result.report);
    CHECK(join(ids_with(result.report, Status::passed), " ") == ids);
    CHECK(result.target == game.target);
    CHECK(result.programs == Strings{game.program});
    CHECK(result.manifest.has_value());
  }
}

TEST_CASE("with no manifest, the checks that need one are not run") {
  const GameFolder game(GENERATE("linux-x86", "win64"));
  const Report report = audit(game.pack()).report;
  CHECK(report.target == game.target.name);
  CHECK(report.count(Status::failed) == 0);
  CHECK(ids_with(report, Status::not_run) == Strings{"A12", "A15"});
}

TEST_CASE("another's archive may have no top folder, linked libraries and a launcher") {
  const ScratchFolder scratch;
  write_raw_tar(scratch.path() / "flat.tar",
                {{"./bin/game", AE_IFREG, fixture("linux-x64", "game-no-runpath")},
                 {"./libs/libgreet.so.1.2", AE_IFREG, fixture("linux-x64", "greet")},
                 {"./libs/libgreet.so.1", AE_IFLNK, "libgreet.so.1.2"},
                 {"./play.sh", AE_IFREG, "#!/bin/sh\nLD_LIBRARY_PATH=libs exec bin/game\n"},
                 {"./COPYING", AE_IFREG, "terms"}});
  const Audit result = audit(scratch.path() / "flat.tar");
  INFO(to_text(result.report));
  CHECK(result.report.count(Status::failed) == 0);
  CHECK(result.programs == Strings{"bin/game"});
}

TEST_CASE("a folder with no program fails, and its binary checks are not run") {
  const ScratchFolder scratch;
  write_file(scratch.path() / "LICENSE", "terms");
  const Report report = audit(scratch.path()).report;
  expect_fault(report, "A2", ".", "no program");
  CHECK(ids_with(report, Status::passed) == Strings{"A9", "A14"});
}

TEST_CASE("A1: a missing library") {
  GameFolder game(GENERATE("linux-x64", "win32"));
  fs::remove(game.top / game.library);
  expect_fault(game.sealed_report(), "A1", game.program, name_of(game.library));
}

TEST_CASE("A1: a library that is missing through another") {
  expect_fault(with_library("linux-x64", "greet-needs-atomic"), "A1", shared_object, "libatomic");
  expect_fault(with_library("win64", "greet-needs-runtime"), "A1", "greet.dll", "libwinpthread-1");
}

TEST_CASE("A1: Windows finds a DLL in any letter case, but only beside the program") {
  GameFolder game("win64");
  fs::rename(game.top / "greet.dll", game.top / "GREET.DLL");
  expect_sound(game.sealed_report());
  fs::rename(game.top / "GREET.DLL", game.top / "data/greet.dll");
  expect_fault(game.sealed_report(), "A1", "game.exe", "data/greet.dll");
}

TEST_CASE("A2: a library of another architecture") {
  GameFolder game("win64");
  game.put(game.library, fixture("win32", "greet"));
  expect_fault(game.sealed_report(), "A2", "greet.dll", "for win32, not win64");
  GameFolder other("linux-x86");
  other.put(other.library, fixture("linux-x64", "greet"));
  expect_fault(other.sealed_report(), "A2", shared_object, "for linux-x64, not linux-x86");
}

TEST_CASE("A3: a bundled library that lacks a symbol") {
  expect_fault(with_library("linux-x64", "greet-older"), "A3", "game", "greet_again");
  expect_fault(with_library("win64", "greet-older"), "A3", "game.exe", "greet_again");
}

TEST_CASE("A4: an import or a subsystem version newer than the oldest Windows") {
  const Report report = with_program("win64", "game-windows-8");
  expect_fault(report, "A4", "game.exe", "GetSystemTimePreciseAsFileTime, new in Windows 8");
  expect_fault(report, "A4", "game.exe", "subsystem version is 6.2");
}

TEST_CASE("A5: a symbol version above the floor, which the manifest may raise") {
  expect_fault(with_library("linux-x64", "greet-new-libstdcxx"), "A5", shared_object,
               "GLIBCXX_3.4.29");
  GameFolder game("linux-x64");
  game.use_library("greet-new-glibc");
  expect_fault(game.sealed_report(), "A5", shared_object, "getrandom@GLIBC_2.25");
  game.manifest.glibc = "2.25";
  expect_sound(game.sealed_report());
}

TEST_CASE("A6: libdl is used but not named, or named too late") {
  expect_fault(with_program("linux-x64", "game-dlopen"), "A6", "game", "does not name libdl.so.2");
  expect_fault(with_program("linux-x64", "game-dlopen-late"), "A6", "game", "after libc");
  expect_sound(with_program("linux-x64", "game-dlopen-named"));
}

TEST_CASE("A7: a bundled system library") {
  GameFolder game("linux-x64");
  const std::string path = GENERATE("lib/libstdc++.so.6", "lib/libGL.so.1", "lib/libfreetype.so.6");
  game.put(path, fixture("linux-x64", "greet"));
  expect_fault(game.sealed_report(), "A7", path, "system's copy");
}

TEST_CASE("A8: a RUNPATH that is absent, absolute, relative or leads out") {
  expect_fault(with_program("linux-x64", "game-no-runpath"), "A8", "game", "no RUNPATH");
  const Report report = with_program("linux-x64", "game-bad-runpath");
  expect_fault(report, "A8", "game", "\"/opt/sdl/lib\" is absolute");
  expect_fault(report, "A8", "game", "\"lib\" is relative to the working folder");
  expect_fault(report, "A8", "game", "\"$ORIGIN/../lib\" leads out");
}

TEST_CASE("A8: a build path, but not a system path or a remapped one") {
  GameFolder game(GENERATE("linux-x64", "win64"));
  game.extend(game.library, {"/ship/src/tmp/main.cpp", "/usr/share/games/data", "/tmp/sdl-XXXXXX",
                             "/dev/input", "/proc/self/exe", "/home/%s/.config", "../src/a.c"});
  expect_sound(game.sealed_report());
  const std::string path =
      GENERATE("/tmp/my game/src/main.cpp", "/home/ann/game/data", R"(C:\dev\game\game.pdb)");
  game.extend(game.library, {path});
  expect_fault(game.sealed_report(), "A8", game.library, path);
}

TEST_CASE("A9: a program or launcher with no execute bit") {
  GameFolder game("linux-x64");
  fs::permissions(game.top / "game", fs::perms::owner_read);
  game.put("play", "#!/bin/sh\n");
  game.manifest.start = "play";
  const Report report = game.sealed_report();
  expect_fault(report, "A9", "game", "execute bit");
  expect_fault(report, "A9", "play", "execute bit");
}

TEST_CASE("A9: a link is a fault in a zip, but not in a tar") {
  GameFolder game(GENERATE("linux-x64", "win64"));
  fs::create_symlink("level.txt", game.top / "data/first.txt");
  if (game.target.is_linux()) {
    expect_sound(game.sealed_report());
  } else {
    expect_fault(game.sealed_report(), "A9", "data/first.txt", "symbolic link");
  }
}

TEST_CASE("A9: entries and links that escape, dangle or repeat") {
  const ScratchFolder scratch;
  write_raw_tar(scratch.path() / "bad.tar", {{"top/game", AE_IFREG, fixture("win64", "game")},
                                             {"top/greet.dll", AE_IFREG, fixture("win64", "greet")},
                                             {"top/LICENSE", AE_IFREG, "terms"},
                                             {"top/LICENSE", AE_IFREG, "other terms"},
                                             {"top/../note"},
                                             {"top/out", AE_IFLNK, "../note"},
                                             {"top/loop", AE_IFLNK, "loop"}});
  const Report report = audit(scratch.path() / "bad.tar").report;
  expect_fault(report, "A9", "top/../note", "escapes");
  expect_fault(report, "A9", "top/LICENSE", "twice");
  expect_fault(report, "A9", "out", "outside the top folder");
  expect_fault(report, "A9", "loop", "not there");
}

TEST_CASE("A10: an executable stack, and ASLR or DEP off") {
  expect_fault(with_library("linux-x64", "greet-executable-stack"), "A10", shared_object, "stack");
  const Report report = with_program("win32", "game-unprotected");
  expect_fault(report, "A10", "game.exe", "ASLR");
  expect_fault(report, "A10", "game.exe", "DEP");
}

TEST_CASE("A11: a 32-bit build without large-file support") {
  expect_fault(with_library("linux-x86", "greet-small-files"), "A11", shared_object, "readdir");
  expect_sound(with_library("linux-x86", "greet-large-files"));
}

TEST_CASE("A12: a back end or codec that was dropped") {
  GameFolder game("linux-x64");
  game.manifest.features = {"sdl2:x11", "sdl2:alsa", "sdl2-image:png"};
  game.extend(game.library, {"SDL dummy video driver", "SDL X11 video driver", "Corrupt PNG"});
  expect_fault(audit(game.top).report, "A12", shared_object, "sdl2:wayland");  // No manifest yet.
  expect_fault(game.sealed_report(), "A12", shared_object, "sdl2:alsa");
  game.extend(game.library, {"ALSA PCM audio"});
  expect_sound(game.sealed_report());
  game.extend(game.library, {"PNG images are not supported"});
  expect_fault(game.sealed_report(), "A12", ".", "sdl2-image:png");
  game.manifest.features = {"sdl2:x12"};
  expect_fault(game.sealed_report(), "A12", manifest_file_name, "cannot recognise");
}

TEST_CASE("A13: instructions beyond SSE2 with no guard") {
  expect_fault(with_library("linux-x64", "greet-avx"), "A13", shared_object, "vmulsd");
  expect_fault(with_library("win64", "greet-avx"), "A13", "greet.dll", "vmulsd");
  expect_fault(with_library("linux-x86", "greet-sse3"), "A13", shared_object, "fisttp");
  expect_fault(with_library("linux-x64", "greet-level-3"), "A13", shared_object, "x86-64-v3");
  expect_sound(with_library("linux-x64", "greet-avx-guarded"));
}

TEST_CASE("A14: names that Windows cannot unpack") {
  const auto [path, cause] = GENERATE(table<std::string, std::string>({
      {"data/Aux.txt", "device"},
      {"data/a:b", "character :"},
      {"data/notes.", "ends in a dot"},
      {"data/été", "only in case from data/ÉTÉ"},
  }));
  GameFolder game("win32");
  game.put("data/ÉTÉ", "x");
  game.put(path, "x");
  expect_fault(game.sealed_report(), "A14", path, cause);
}

TEST_CASE("A14: stray files and missing licences") {
  GameFolder game("linux-x64");
  const Strings strays{"include/greet.h", "lib/libgreet.a", "data/level.txt~"};
  for (const std::string& path : strays) {
    game.put(path, "x");
  }
  fs::remove(game.top / "licenses/game.txt");
  const Report report = game.sealed_report();
  for (const std::string& path : strays) {
    expect_fault(report, "A14", path, "stray");
  }
  expect_fault(report, "A14", ".", "own licence");
  fs::remove(game.top / "licenses/greet.txt");
  expect_fault(game.sealed_report(), "A14", "licenses/greet.txt", "licence of greet");
}

TEST_CASE("A15: a data file that is missing, cut short, changed or extra") {
  GameFolder game("win64");
  game.seal();
  game.put("data/level.txt", "a level");
  expect_fault(audit(game.pack()).report, "A15", "data/level.txt", "cut short: 7 of 17");
  game.put("data/level.txt", "A LEVEL IN A FILE");
  expect_fault(audit(game.pack()).report, "A15", "data/level.txt", "changed");
  fs::rename(game.top / "data/level.txt", game.top / "data/other.txt");
  expect_fault(audit(game.pack()).report, "A15", "data/level.txt", "missing");
  expect_fault(audit(game.pack()).report, "A15", "data/other.txt", "not in the manifest");
}

TEST_CASE("A15: embedded data that is stale") {
  GameFolder game(GENERATE("linux-x86", "win64"));
  const std::string level = "an embedded level";
  EmbeddedRecord& record = game.manifest.embedded_files["level.txt"];
  record = {read_file(game.top / game.program).find(level), level.size(), sha256(level)};
  expect_sound(game.sealed_report());
  record.sha256 = sha256("an improved level");
  expect_fault(game.sealed_report(), "A15", game.program, "level.txt is stale");
  record.offset = ~std::uint64_t{0};
  expect_fault(game.sealed_report(), "A15", game.program, "level.txt is stale");
}

TEST_CASE("A15: a damaged binary or manifest") {
  GameFolder game(GENERATE("linux-x64", "win32"));
  const std::string path = game.target.is_linux() ? "plug-in.so" : "plug-in.dll";
  game.put(path, fixture(game.target.name, "greet").substr(0, 3000));
  game.put(std::string(manifest_file_name), "{");
  const Report report = audit(game.top).report;
  expect_fault(report, "A15", path, "cut short");
  expect_fault(report, "A15", manifest_file_name, "damaged");
}

TEST_CASE("the policy knows what a player's system has") {
  const Policy on_linux = load_policy(target_named("linux-x86"));
  CHECK(on_linux.is_system_library("libc.so.6"));
  CHECK_FALSE(on_linux.is_system_library("libSDL2-2.0.so.0"));
  const Policy on_windows = load_policy(target_named("win64"));
  CHECK(on_windows.is_system_library("KERNEL32.dll"));
  CHECK_FALSE(on_windows.is_system_library("libstdc++-6.dll"));
}

TEST_CASE("versions compare by number") {
  CHECK(version_above("2.17", "2.2.5"));
  CHECK(version_above("2.3.4", "2.3"));
  CHECK_FALSE(version_above("2.17", "2.17"));
  CHECK_FALSE(version_above("4.8.0", "4.8"));
}

}  // namespace ship
