// Releases of tiny games, through the real program.
#include <format>

#include "manifest/report.hpp"
#include "release/record.hpp"
#include "trial.hpp"

namespace ship {
namespace {

ReleaseRecord manifest_in(const fs::path& dist) {
  return parse_release_record(read_file(dist / "manifest.json"));
}

TEST_CASE("wrong usage is status 2, and a wrong project or host status 1") {
  Trial trial;
  CHECK_THAT(trial.run("release --target amiga", 2),
             ContainsSubstring("linux-x86, linux-x64, win32, win64"));
  CHECK_THAT(trial.run("relase", 2), ContainsSubstring("relase"));
  CHECK_THAT(trial.run("release --jobs 0", 2), ContainsSubstring("--jobs"));
  CHECK_THAT(trial.run("release --help"), ContainsSubstring("--embed"));
  trial.environment["SHIP_PROJECT"] = trial.project;
  CHECK_THAT(trial.release("--project data", 1), ContainsSubstring("has no CMakeLists.txt"));
  CHECK_THAT(trial.run("init", 1), ContainsSubstring("was left alone"));

  const fs::path tools = trial.scratch.path() / "tools";
  fs::create_directory(tools);
  trial.environment["PATH"] = tools;
  CHECK_THAT(trial.release("", 1), ContainsSubstring("CMake 4.4"));
  CHECK_FALSE(fs::exists(trial.project / "build"));
}

TEST_CASE("a game is released from its install rules and its imports") {
  const Trial trial;
  CHECK_THAT(trial.release("--target linux-x64"),
             ContainsSubstring(tiny_zip) && ContainsSubstring(tiny_tarball));
  CHECK(list_files(trial.unpacked(tiny_zip)) == Strings{"README.txt", "data/level.txt",
                                                        "libanswer.dll", "licenses/mingw-w64.txt",
                                                        "ship-manifest.json", "tiny.exe"});
  CHECK(read_file(trial.unpacked(tiny_zip) / "tiny.exe").contains("activeCodePage"));

  const fs::path game = trial.unpacked(tiny_tarball);
  CHECK(game.filename() == "tiny-1.2.3-linux-x64");
  CHECK(list_files(game) == Strings{"README.txt", "data/level.txt", "lib/libanswer.so",
                                    "ship-manifest.json", "tiny", "tiny.desktop", "tiny.png"});
  CHECK(output_of({{game / "tiny"}}) == "the answer is 42\n");
  CHECK(split(trial.shell("cd dist && sha256sum --check SHA256SUMS"), "\n").size() == 6);
  CHECK_THAT(read_file(trial.dist() / "manifest.json"),
             ContainsSubstring("ninja-build_") && ContainsSubstring("binutils-mingw-w64-x86-64_"));
  CHECK_THAT(read_file(trial.dist() / "index.html"), ContainsSubstring("A &#60;tiny&#62; game"));

  for (const auto& [target, program] : Table{{"linux-x64", "tiny"}, {"win64", "tiny.exe"}}) {
    const fs::path symbols = trial.unpacked("symbols/tiny-1.2.3-" + target + "-symbols.tar.gz");
    const std::string debug = shell_quoted((symbols / (program + ".debug")).string());
    CHECK_THAT(
        trial.shell(std::format("addr2line -e {0} $(nm {0} | sed -n 's/ T main$//p')", debug)),
        ContainsSubstring("/ship/source/main.c:5"));
  }
}

TEST_CASE("a release follows each change, and touches only its own files") {
  const Trial trial;
  trial.add("dist/notes.txt", "mine");
  trial.release();
  const std::string first = sha256_of_tree(trial.dist());
  CHECK_THAT(trial.release(), !ContainsSubstring("package win64"));
  CHECK(sha256_of_tree(trial.dist()) == first);

  trial.add("main.c", "broken");
  CHECK_THAT(trial.release("", 1),
             ContainsSubstring("main.c:6:1: error:") && ContainsSubstring("build-win64.log"));
  CHECK(sha256_of_tree(trial.dist()) == first);

  copy_into_place(fs::path(FIXTURES) / "tiny/main.c", trial.project / "main.c");
  fs::rename(trial.project / "data/level.txt", trial.project / "data/lével 2.txt");
  trial.shell("sed -i s/1.2.3/1.3/ CMakeLists.txt");
  CHECK_THAT(trial.release(), ContainsSubstring("Removing " + std::string(tiny_zip)));
  CHECK(list_files(trial.unpacked("tiny-1.3-win64.zip") / "data") == Strings{"lével 2.txt"});
  CHECK_FALSE(fs::exists(trial.dist() / tiny_zip));
  CHECK(read_file(trial.dist() / "notes.txt") == "mine");

  trial.add("site/index.html", "mine");
  CHECK_THAT(trial.release("--out site", 1), ContainsSubstring("index.html is in the way"));
  CHECK(list_files(trial.project / "site") == Strings{"index.html"});

  trial.add("dist/index.html", "my edit");
  CHECK_THAT(trial.release("", 1), ContainsSubstring("index.html is in the way"));

  trial.add("ship.toml", "name = 'other'\n");
  CHECK_THAT(trial.release("", 1), ContainsSubstring("holds the release of another game, tiny"));

  trial.add("ship.toml", "size_budget = 1_000\n");
  CHECK_THAT(trial.release("", 1), ContainsSubstring("over its size_budget of 1,000"));
}

TEST_CASE("the habits of small projects need no configuration") {
  const Trial trial;
  trial.add("more.cmake", R"(
    set_target_properties(tiny PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_SOURCE_DIR}/bin")
    set(LIBRARY_OUTPUT_PATH "${CMAKE_SOURCE_DIR}/lib")
    add_library(engine STATIC answer.c)
    install(TARGETS engine)
    install(FILES readme.txt TYPE BIN))");
  for (const char* name : {"readme.txt", "data/.gitignore", "data/.DS_Store", "data/secret.psd"}) {
    trial.add(name, "mine");
  }
  trial.add("ship.toml", "exclude = 'data/secret.psd'\nlicense = 'MIT'\n");
  trial.release();
  CHECK(list_files(trial.unpacked(tiny_zip)) ==
        Strings{"data/level.txt", "libanswer.dll", "licenses/mingw-w64.txt", "licenses/tiny.txt",
                "readme.txt", "ship-manifest.json", "tiny.exe"});
  CHECK_FALSE(fs::exists(trial.project / "bin"));
  CHECK_FALSE(fs::exists(trial.project / "lib"));
}

TEST_CASE("a game in a larger repository is dirty with it, and holds none of its path", "[slow]") {
  const Trial trial;
  trial.add("../engine/engine.c", "const char *where(void) { return __FILE__; }\n");
  trial.add("more.cmake", "target_sources(answer PRIVATE ../engine/engine.c)\n");
  trial.shell("git init -q ..");
  trial.shell(
      "git add .. && git -c user.name=test -c user.email=test@example.invalid commit -qm t");
  trial.release("--out parts/one");
  trial.release("--out parts/two");
  CHECK_FALSE(manifest_in(trial.project / "parts/two").dirty);
  CHECK(read_file(trial.unpacked(trial.project / "parts/two" / tiny_zip) / "libanswer.dll")
            .contains("/ship/tree/engine/engine.c"));
  trial.add("../engine/engine.c", "/* edited */\n");
  trial.release();
  CHECK(manifest_in(trial.dist()).dirty);
}

TEST_CASE("an audit of the same bytes keeps the record of their runs", "[slow]") {
  const Trial trial;
  trial.run("release --target linux-x64");
  CHECK_THAT(trial.run("release --no-run --target linux-x64"), !ContainsSubstring("not run"));
  trial.release();  // Now there is nothing to compare its output with.
  trial.run("release --no-run --target linux-x64");
  CHECK(manifest_in(trial.dist()).archives.at(0).checks.at("check") == "passed");
}

TEST_CASE("an accent of two characters in a zip is named as the cause", "[slow]") {
  const Trial trial;
  trial.add("data/e\u0301.txt", "");
  CHECK_THAT(trial.release("", 1), ContainsSubstring("one character (NFC)"));
}

TEST_CASE("a symbol above the glibc floor is a link error, in plain words") {
  const Trial trial;
  trial.add("answer.c", "int gettid(void);\nint thread(void) { return gettid(); }\n");
  CHECK_THAT(trial.run("release --no-run --target linux-x64", 1),
             ContainsSubstring("gettid (glibc 2.30)") && ContainsSubstring("glibc = \"2.30\""));
  CHECK_FALSE(fs::exists(trial.dist()));
}

TEST_CASE("a failed download or a wrong hash stops the release") {
  Trial trial;
  trial.environment["SHIP_CACHE"] = trial.cache();
  CHECK_THAT(trial.run("release --no-run --target linux-x64 --mirror file:///no/such/mirror", 1),
             ContainsSubstring("cannot download from file:///no/such/mirror"));
  trial.add("ship.toml", "dependencies = ['extra']\n");
  trial.add("ship.lock",
            "[extra]\nfile = 'answer.c'\nversion = '1'\nsha256 = 'ab'\n"
            "license = 'MIT'\nlicense_files = 'answer.c'\n");
  CHECK_THAT(trial.release("", 1),
             ContainsSubstring("ship.lock:2: extra has the wrong SHA-256") &&
                 ContainsSubstring(sha256_of_file(trial.project / "answer.c")));
}

TEST_CASE("a game whose source is a lock entry of its name has its licence once", "[slow]") {
  Trial trial;
  trial.add("COPYING", "Tiny's terms\n");
  trial.shell("tar czf ../tiny.tgz --transform 's,^,tiny/,' * && rm -r * && mv ../tiny.tgz .");
  trial.add("ship.toml", "source = 'tiny'\nsdl = false\nwindow = false\n");
  trial.add("ship.lock", std::format("[tiny]\nfile = 'tiny.tgz'\nversion = '1'\nsha256 = '{}'\n"
                                     "license = 'MIT'\nlicense_files = 'COPYING'\n",
                                     sha256_of_file(trial.project / "tiny.tgz")));
  trial.use_own_cache();
  trial.release();
  CHECK(read_file(trial.unpacked(tiny_zip) / "licenses/tiny.txt") == "Tiny's terms\n");
}

TEST_CASE("the floor can be raised", "[slow]") {
  Trial trial;
  trial.use_own_cache();
  trial.add("answer.c", "int gettid(void);\nint thread(void) { return gettid(); }\n");
  trial.add("ship.toml", "[target.linux]\nglibc = '2.30'\n");
  trial.run("release --no-run --target linux-x64");
  CHECK_THAT(read_file(trial.unpacked(tiny_tarball) / "README.txt"),
             ContainsSubstring("glibc 2.30"));
}

TEST_CASE("the C++ library works on every target, and on the oldest glibc", "[slow]") {
  const Trial trial("runtime");
  trial.run("release");
  const auto reports = parse_reports(read_file(trial.dist() / "report/report.json"));
  REQUIRE(reports.size() == 4);
  for (const Report& report : reports) {
    CHECK(replace_all(report.check_output, "\r", "") ==
          "global made\nthread's made\nthread's gone\ncaught 17\nwaited 1\nrandom 1\nfolder "
          "1\nglobal gone\n");
  }
}

TEST_CASE("every optional library and codec builds, is found, and starts", "[slow]") {
  const Trial trial("libraries");
  trial.run("release --target linux-x64 --target win64");
  CHECK_THAT(read_file(trial.unpacked("libraries-1.0-win64.zip") / "ship-manifest.json"),
             ContainsSubstring("sdl2-mixer:mp3") && ContainsSubstring("sdl2-image:tif") &&
                 ContainsSubstring("sdl2-gfx") && ContainsSubstring("sdl2-net"));
}

TEST_CASE("a game's own dependency is built, found in three ways, and licensed", "[slow]") {
  Trial trial;
  trial.use_own_cache();
  trial.add("extra-1/extra.c", "int extra(void) { return 1; }\n");
  trial.add("extra-1/extra.h", "int extra(void);\n");
  trial.add("extra-1/COPYING", "Extra's terms\n");
  trial.shell("tar czf extra.tgz extra-1");
  for (const char* name : {"extra", "unused"}) {
    trial.add(
        "ship.lock",
        std::format("[{0}]\nfile = 'extra.tgz'\nversion = '1'\nsha256 = '{1}'\nlicense = 'MIT'\n"
                    "license_files = 'COPYING'\nlibrary = {{ name = '{0}', sources = 'extra.c', "
                    "headers = 'extra.h', header_folder = '{0}' }}\n",
                    name, sha256_of_file(trial.project / "extra.tgz")));
  }
  trial.add("ship.toml", "dependencies = ['extra', 'unused']\n");
  trial.add("main.c", "#include <extra.h>\nint more(void) { return extra(); }\n");
  trial.add("more.cmake", R"(
    find_package(extra CONFIG REQUIRED)
    find_library(EXTRA extra REQUIRED)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(pc REQUIRED IMPORTED_TARGET extra)
    target_link_libraries(tiny PRIVATE PkgConfig::pc)
    pkg_check_modules(host fmt)
    find_package(fmt QUIET)
    if(host_FOUND OR fmt_FOUND)
      message(FATAL_ERROR "found the host's library")
    endif())");
  trial.release();
  const fs::path game = trial.unpacked(tiny_zip);
  CHECK(read_file(game / "licenses/extra.txt") == "Extra's terms\n");
  CHECK_FALSE(fs::exists(game / "licenses/unused.txt"));
  CHECK_THAT(read_file(trial.dist() / "sbom/tiny-1.2.3-win64.cdx.json"),
             ContainsSubstring("pkg:generic/extra@1") && !ContainsSubstring("unused"));

  const std::string sums = read_file(trial.dist() / "SHA256SUMS");
  trial.shell("for file in \"$SHIP_CACHE\"/*/*/lib/libextra.a; do echo rubbish >\"$file\"; done");
  remove_tree(trial.project / "build");
  CHECK_THAT(trial.release(), ContainsSubstring("build extra for win64"));
  CHECK(read_file(trial.dist() / "SHA256SUMS") == sums);

  trial.add("../the cachè/mine/keep.txt", "mine");
  fs::remove(trial.cache() / "downloads");  // They are the shared cache's.
  trial.run("clean --downloads");
  Strings left = list_files(trial.cache());
  std::erase_if(left, [](const std::string& name) { return name.ends_with(".lock"); });
  CHECK(left == Strings{"mine/keep.txt"});
}

TEST_CASE("ship.toml makes up for what a game's build files lack", "[slow]") {
  const Trial trial;
  fs::create_directory(trial.project / "code");
  write_file(trial.project / "code/CMakeLists.txt", R"(
    cmake_minimum_required(VERSION 3.25)
    project(odd C)
    file(WRITE "${PROJECT_SOURCE_DIR}/generated.h" "")
    include(FetchContent)
    FetchContent_Declare(Part URL file:///no/such/part.zip)
    FetchContent_MakeAvailable(Part)
    add_library(plugin MODULE ../answer.c)
    add_executable(tool ../main.c ../answer.c)
    add_executable(odd odd.c "${part_SOURCE_DIR}/answer.c"))");
  trial.add("code/odd.c", R"(#include <StdIO.h>
#include <stdlib.h>
#include <string.h>
#error patch me
int main(void) {
  const char *mode = getenv("MODE");
  const char *top = getenv("TOP");
  return !fopen("level.txt", "r") || strcmp(mode, WORDS) != 0 || !strstr(top, "odd-0.0.0") || puts(mode) < 0;
}
)");
  fs::rename(trial.project / "data", trial.scratch.path() / "linked");
  fs::create_directory_symlink("../linked", trial.project / "data");
  fs::create_directory_symlink("..", trial.project / "code/up");
  trial.add("fix.patch",
            "--- a/code/odd.c\n+++ b/code/odd.c\n@@ -3,3 +3,2 @@\n #include <string.h>\n"
            "-#error patch me\n int main(void) {\n");
  trial.add("ship.lock", std::format("[part]\nfile = 'answer.c'\nversion = '1'\nsha256 = '{}'\n"
                                     "license = 'MIT'\nlicense_files = 'answer.c'\n",
                                     sha256_of_file(trial.project / "answer.c")));
  trial.add("ship.toml", R"(
    include = ["data"]
    subfolder = "code"
    patches = ["fix.patch"]
    standard = "c11"
    flags = ['-DWORDS="a $b; é"']
    aliases = { "StdIO.h" = "stdio.h" }
    fetch_content = { Part = "part" }
    files = { "data" = "share/odd" }
    working_folder = "share/odd"
    environment = { MODE = "a $b; é", TOP = "{top}/x" }
    [target.linux]
    dlopen = ["libplugin.so"]
    libraries = ["m"]
    [target.windows]
    subsystem = "windows"
    flags = ['-DWORDS="plain"']
    environment = { MODE = "plain" }
    check = []
    [target.win64]
    check = ["--check"])");
  for (const char* target : {"linux-x64", "win64"}) {
    trial.run(std::format("release --out dist/{0} --target {0}", target));
  }
  const fs::path game = trial.unpacked("linux-x64/odd-0.0.0-linux-x64.tar.gz");
  CHECK(output_of({{game / "play-odd"}}) == "a $b; é\n");
  CHECK(fs::exists(game / "lib/libplugin.so"));
  CHECK(fs::exists(trial.unpacked("win64/odd-0.0.0-win64.zip") / "play-odd.exe"));
  CHECK_FALSE(fs::exists(trial.project / "code/generated.h"));
}

TEST_CASE("a toolchain file and CPack alone give the release's archive", "[slow]") {
  const Trial trial;
  trial.commit();
  trial.release("--target linux-x64");
  for (const auto& [target, archive] : Table{{"win64", tiny_zip}, {"linux-x64", tiny_tarball}}) {
    const fs::path build = trial.scratch.path() / target;
    output_of({{"cmake", "-G", "Ninja", "-S", trial.project, "-B", build,
                "-DSHIP_LAUNCHER=" + Trial::ship().string(), "--toolchain",
                share_folder() / "toolchains" / (target + ".cmake")}});
    output_of({{"ninja"}, build});
    output_of({{"cpack"}, build, trial.environment});
    CHECK(sha256_of_file(build / archive) == sha256_of_file(trial.dist() / archive));
  }

  trial.add(".git/info/exclude", "*.psd\n");
  trial.add("data/hero.psd", "layers");
  CHECK_THAT(capture({{"cpack"}, trial.scratch.path() / "win64", trial.environment}).errors,
             ContainsSubstring("data/hero.psd would be packed"));
}

TEST_CASE("parts from several machines merge into the bytes of one run, signed", "[slow]") {
  const Trial trial;
  trial.add("ship.toml", "itch = 'me/tiny'\n");
  trial.commit();
  trial.shell("minisign -G -W -p ../key.pub -s ../key");
  CHECK_THAT(trial.release("--target linux-x64 --sign ../key"),
             ContainsSubstring("me/tiny:win64 --userversion 1.2.3"));
  trial.shell("minisign -V -p ../key.pub -m dist/SHA256SUMS");

  for (const char* target : {"win64", "linux-x64"}) {
    trial.shell(std::format("git clone -q . ../{}", target));
    trial.run(std::format("release --no-run --project ../{0} --target {0}", target));
  }
  trial.run("merge ../win64/dist ../linux-x64/dist --out ../merged --sign ../key");
  CHECK(sha256_of_tree(trial.scratch.path() / "merged") == sha256_of_tree(trial.dist()));

  trial.add("../win64/data/level.txt", "more");
  trial.run("release --no-run --project ../win64 --target win64");
  CHECK(manifest_in(trial.scratch.path() / "win64/dist").dirty);
  CHECK_THAT(trial.run("merge ../win64/dist ../linux-x64/dist --out ../merged", 1),
             ContainsSubstring("different sources"));
}

TEST_CASE("archives of the same sources stay, and those of others go", "[slow]") {
  const Trial trial;
  trial.release();
  trial.run("release --no-run --target linux-x64");
  CHECK(manifest_in(trial.dist()).archives.size() == 2);
  trial.add("data/level.txt", "two");
  trial.run("release --no-run --target linux-x64");
  CHECK(manifest_in(trial.dist()).archives.size() == 1);
  CHECK_FALSE(fs::exists(trial.dist() / tiny_zip));
}

TEST_CASE("a strict release takes only a clean checkout of the version's tag", "[slow]") {
  const Trial trial;
  const std::string strict = "release --strict --target linux-x64";
  trial.commit();
  CHECK_THAT(trial.run(strict, 1), ContainsSubstring("untagged"));
  trial.shell("git tag v9");
  CHECK_THAT(trial.run(strict, 1), ContainsSubstring("v1.2.3"));
  trial.shell("git tag v1.2.3");
  trial.run(strict);
  CHECK(manifest_in(trial.dist()).tagged);
  CHECK_FALSE(manifest_in(trial.dist()).dirty);
  trial.add("new.txt", "");
  CHECK_THAT(trial.run(strict, 1), ContainsSubstring("differ from the commit: new.txt"));
}

TEST_CASE("a check that prints differently on two targets stops the release", "[slow]") {
  const Trial trial;
  write_file(trial.project / "answer.c", "int answer(void) { return sizeof(long); }\n");
  CHECK_THAT(trial.run("release --target linux-x64 --target linux-x86", 1),
             ContainsSubstring("R9") && ContainsSubstring("the answer is 4"));
  CHECK_FALSE(fs::exists(trial.dist()));
}

TEST_CASE("embedded data that is stale stops the release", "[slow]") {
  const Trial trial;
  trial.add("ship.toml", "[embedded]\ndata = 'data'\n");
  write_file(trial.project / "data/level.txt", "the answer is %d\n");
  trial.release("--embed");
  write_file(trial.project / "data/level.txt", "a newer level");
  CHECK_THAT(trial.release("--embed", 1),
             ContainsSubstring("A15") && ContainsSubstring("level.txt"));
}

}  // namespace
}  // namespace ship
