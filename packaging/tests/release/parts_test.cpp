// The pipeline's parts, without building anything.
#include <fstream>
#include <random>

#include "base/error.hpp"
#include "cache/entry.hpp"
#include "project/project.hpp"
#include "release/step_log.hpp"
#include "trial.hpp"

namespace ship {
namespace {

Project project_of(const std::string& toml, const std::string& lock = "") {
  const ScratchFolder folder;
  write_file(folder.path() / "ship.toml", toml);
  write_file(folder.path() / "ship.lock", lock);
  return load_project(folder.path());
}

TEST_CASE("with no ship.toml a game gets the general SDL stack and the lowest floor") {
  const ScratchFolder folder;
  const Project project = load_project(folder.path());
  const Settings& settings = project.settings(variant_named("linux-x86"));
  CHECK(settings.glibc == "2.17");
  CHECK(settings.sdl.at("sdl2-mixer") == Strings{"wav", "ogg", "flac", "mod"});
  CHECK(settings.sdl.contains("sdl2-ttf"));
  CHECK_FALSE(settings.sdl.contains("sdl2-net"));
}

TEST_CASE("the template that init writes changes nothing, nor the meaning of what follows it") {
  const std::string text = read_file(share_folder() / "templates/ship.toml");
  const Variant variant = variant_named("linux-x86");
  CHECK(project_of(text).settings(variant).sdl == project_of("").settings(variant).sdl);
  CHECK(project_of(text + "check = 'a'").settings(variant).check == Strings{"a"});
  CHECK(project_of(replace_all(text, "# sdl.", "sdl.")).settings(variant).sdl.contains("sdl2-net"));
}

TEST_CASE("tables apply from the general to the particular") {
  const Project project = project_of(R"(
    flags = ["-all"]
    cmake = { A = 1, B = true }
    [target.win64]
    flags = "-win64"
    sdl = { mixer = false, net = true }
    [target.windows]
    flags = ["-windows"]
    cmake = { B = ["x", "y"] }
    [embedded]
    cmake = { C = "c" })");
  const auto settings = [&](const char* name) { return project.settings(variant_named(name)); };
  CHECK(settings("linux-x64").flags == Strings{"-all"});
  CHECK(settings("win32").flags == Strings{"-windows"});
  CHECK(settings("win64").flags == Strings{"-win64"});
  CHECK(settings("linux-x64").cmake == Table{{"A", "1"}, {"B", "ON"}});
  CHECK(settings("win32-embedded").cmake == Table{{"A", "1"}, {"B", "x;y"}, {"C", "c"}});
  CHECK(settings("win64").sdl.contains("sdl2-net"));
  CHECK_FALSE(settings("win64").sdl.contains("sdl2-mixer"));
}

TEST_CASE("ship.toml as Windows saves it means the same") {
  const Project project = project_of(
      "\xef\xbb\xbf"
      "program = 'bin\\game'\r\n\r\n[sdl]\r\nimage = [\"PNG\",]\r\n");
  CHECK(project.settings(variant_named("win32")).program == "bin/game");
  CHECK(project.settings(variant_named("win32")).sdl.at("sdl2-image") == Strings{"png"});
}

TEST_CASE("each mistake in ship.toml gets its line and a remedy") {
  const Table mistakes{
      {"\nprogam = 'x'", R"(ship.toml:2: unknown key "progam"; did you mean "program"?)"},
      {"[target.win46]", R"(ship.toml:1: unknown key "win46" in [target]; did you mean "win)"},
      {"[target.win32]\nlibrarys = []",
       R"(:2: unknown key "librarys" in [target.win32]; did you mean "libraries"?)"},
      {"[embedded]\nCMake = {}", R"(did you mean "cmake"?)"},
      {"[sdl]\nmixer = ['wav',\n 'vorbis']",
       R"(:3: mixer: "vorbis" is unknown; the choices are flac, )"},
      {"glibc = 2.17", ":1: glibc: expected text in quotes"},
      {"glibc = '2.5'", R"(expected a version from "2.17" to "2.36")"},
      {"dependencies = ['zlb']", R"(did you mean "zlib"?)"},
      {"files = { a = '../b' }", "must be a relative path that stays in its folder"},
      {"flags = '-DA -DB'", ":1: flags: this would be one argument"},
      {"name = 'a/b'", "use only ASCII letters"},
      {"smoke = ['jump']", "ship.toml:1: smoke: "},
      {"terminal = { steps = ['press a'] }", "the forms are: type TEXT, expect TEXT"},
      {"terminal = { arguments = '--text' }", ":1: terminal: give it steps"},
      {"check = [", "ship.toml:1:"},
      {std::string(2 << 20, '#'), "larger than the limit"},
  };
  for (const auto& [toml, message] : mistakes) {
    CHECK_THROWS_WITH(project_of(toml), ContainsSubstring(message));
  }
}

TEST_CASE("a lock entry must be whole, and its needs must end") {
  const std::string entry = "[a]\nurl = 'file:///a'\nversion = '1'\nsha256 = '0'\n";
  const std::string licensed = entry + "license = 'MIT'\nlicense_files = 'L'\n";
  CHECK_THROWS_WITH(project_of("", "[a]\nversion = '1'"),
                    ContainsSubstring("say where it comes from"));
  CHECK_THROWS_WITH(project_of("", entry), ContainsSubstring("ship.lock:2: a: give its license"));
  CHECK_THROWS_WITH(project_of("", licensed + "needs = 'a'"), ContainsSubstring("a -> a"));
  CHECK(project_of("", licensed).recipes.at("a").source.version == "1");
}

TEST_CASE("a cache entry is made once, and again when it is damaged") {
  const ScratchFolder cache;
  setenv("SHIP_CACHE", cache.path().c_str(), 1);
  const CacheEntry entry("kind", "name", "key");
  unsetenv("SHIP_CACHE");
  int made = 0;
  const auto ensure = [&] {
    entry.ensure([&](const fs::path& out, const fs::path&) {
      write_file(out / "a/file", "good");
      ++made;
    });
    CHECK(read_file(entry.path() / "a/file") == "good");
    return made;
  };
  CHECK_THROWS(entry.ensure([](const fs::path&, const fs::path&) { throw Error("stopped"); }));
  CHECK_FALSE(entry.intact());
  CHECK(ensure() == 1);
  write_file(entry.path() / "a/file", "good");
  CHECK(ensure() == 1);
  fs::remove(entry.path() / "a/file");
  CHECK(ensure() == 2);
  write_file(entry.path() / "extra", "");
  CHECK(ensure() == 3);
  write_file(entry.path() / "a/file", "evil!");
  CHECK(ensure() == 4);
}

TEST_CASE("a program that was being written when another started can be run") {
  const ScratchFolder scratch;
  const fs::path program = scratch.path() / "true";
  std::ofstream stream(program, std::ios::binary);
  const Process bystander({{"sleep", "60"}}, Process::Output::captured);
  stream << read_file(find_program("true").value());
  stream.close();
  fs::permissions(program, fs::perms::owner_all);
  CHECK(capture({{program}}).status == 0);
}

TEST_CASE("any text stays one word in a shell and one argument in CMake") {
  constexpr std::string_view awkward = "a \"'\\$;#(){}[]@`*\n\t&|<";
  std::mt19937 random(1);
  const ScratchFolder folder;
  std::string script = "printf %s";
  std::string cmake = "cmake_minimum_required(VERSION 3.25)\n";
  std::string all;
  for (int i = 0; i < 200; ++i) {
    std::string text;
    while (random() % 8 != 0) {
      text += awkward[random() % awkward.size()];
    }
    all += text;
    script += " " + shell_quoted(text);
    cmake += "file(APPEND out " + cmake_quoted(text) + ")\n";
  }
  CHECK(output_of({{"sh", "-c", script}}) == all);
  write_file(folder.path() / "script.cmake", cmake);
  output_of({{"cmake", "-P", "script.cmake"}, folder.path()});
  CHECK(read_file(folder.path() / "out") == all);
}

TEST_CASE("templates and terminals take text as text") {
  CHECK(fill_template("@a@ x@y @b@", {{"a", "@b@"}, {"b", "2"}}) == "@b@ x@y 2");
  CHECK(printable("é\x1b[2J\xc2\x9b\n") == "é\\x1b[2J\\u009b\n");
}

TEST_CASE("a failing step shows its errors and not its progress") {
  CHECK(relevant_lines("[1/2] a\nx.c:1:2: error: no\n  1 | x\n[2/2] b\n") ==
        "  x.c:1:2: error: no\n    1 | x\n");
  CHECK(relevant_lines("$ tool\nit broke\n") == "  it broke\n");
}

}  // namespace
}  // namespace ship
