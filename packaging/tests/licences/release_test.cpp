#include <format>
#include <nlohmann/json.hpp>

#include "../release/trial.hpp"
#include "manifest/manifest.hpp"

namespace ship {
namespace {

std::map<std::string, nlohmann::json> read_sbom_components(const Trial& fixture) {
  std::map<std::string, nlohmann::json> components;
  const auto sbom =
      nlohmann::json::parse(read_file(fixture.dist() / "sbom/tiny-1.2.3-win64.cdx.json"));
  for (const auto& component : sbom["components"]) {
    components[component["name"]] = component;
  }
  return components;
}

/// A library beside the project, as a repository and as NAME.tgz. Returns its commit.
std::string create_library(const Trial& fixture, const std::string& name) {
  const fs::path directory = fixture.scratch.path() / name;
  write_file(directory / "COPYING", name + " terms\n");
  write_file(directory / "library.c", std::format("int {}(void) {{ return 4; }}\n", name));
  write_file(directory / "CMakeLists.txt", std::format("add_library({} STATIC library.c)\n", name));
  return std::string(trim(fixture.shell(std::format(
      "cd .. && tar czf {0}.tgz {0} && cd {0} && git init -qb main . && git add -A && git -c "
      "user.name=test -c user.email=test@example.invalid commit -qm test && git rev-parse HEAD",
      name))));
}

std::string encode_utf16(std::u16string_view text) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += little_endian(unit, 2);
  }
  return bytes;
}

}  // namespace

TEST_CASE("no component gets the terms of another, and data is no licence") {
  const Trial fixture;
  fixture.add("OFL.txt", "Font terms\n");
  fixture.add("data/legal_words.txt", "apple\n");
  fixture.add("third_party/LICENSE.stb", "Stb terms\n");
  fixture.add("third_party/stb.c", "int stb;\n");
  fixture.add("third_party/dice.c", "int dice;\n");
  fixture.add("libs/engine/LICENSE", "Font terms\n");
  fixture.add("libs/engine/engine.c", "int engine;\n");
  fixture.add(
      "more.cmake",
      "target_sources(tiny PRIVATE third_party/stb.c third_party/dice.c libs/engine/engine.c)\n");
  fixture.add("ship.toml", "license = 'MIT'\n");
  CHECK_THAT(fixture.release(), ContainsSubstring("dice is compiled or bundled, but has no"));
  const fs::path licenses = fixture.unpacked(tiny_zip) / "licenses";
  CHECK(list_files(licenses) == Strings{"engine.txt", "mingw-w64.txt", "stb.txt", "tiny.txt"});
  CHECK_THAT(read_file(licenses / "tiny.txt"), ContainsSubstring("under the licence MIT"));
}

TEST_CASE("with no terms an archive states none, and with the repository's it has those",
          "[slow]") {
  Trial fixture;
  fixture.add("license_check.c", "const char* secret;\n");
  CHECK_THAT(fixture.release(), ContainsSubstring("no licence file was found for the game"));
  fs::path archive = fixture.unpacked(tiny_zip);
  CHECK_FALSE(fs::exists(archive / "licenses/tiny.txt"));
  CHECK_THAT(read_file(archive / "README.txt"), !ContainsSubstring("of the game"));
  CHECK_THAT(read_file(fixture.dist() / "report/report.json"),
             ContainsSubstring("the game has no licence file"));

  fixture.shell("mkdir -p games/tiny && rm -r build dist && mv *.* data games/tiny");
  fixture.add("LICENSES/Own.txt", "Repository terms\n");
  fixture.add("games/tiny/NOTICE", "Credit\n");
  fixture.commit();
  fixture.project /= "games/tiny";
  fixture.release();
  CHECK(read_file(fixture.unpacked(tiny_zip) / "licenses/tiny.txt") ==
        "Credit\n\n\nRepository terms\n");

  fixture.add("COPYING", "Game terms\n");
  fixture.add("more.cmake", "install(FILES NOTICE DESTINATION bin/LICENSES)\n");
  fixture.release();
  CHECK(read_file(fixture.unpacked(tiny_zip) / "LICENSES/tiny.txt") == "Game terms\n\n\nCredit\n");
}

TEST_CASE("vendored code and data that ship have their notices, and the rest do not", "[slow]") {
  const Trial fixture;
  for (const std::string name : {"compiled", "header", "prebuilt", "font", "testing"}) {
    fixture.add("third party/" + name + "/LICENSE", name + " terms\n");
    fixture.add("third party/" + name + "/code.c", "int " + name + "(void) { return 1; }\n");
  }
  fixture.add("third party/font/a.ttf", "glyphs");
  fixture.add("extern/unused/libanswer.dll", read_file(Trial::ship()).substr(0, 4096));
  fixture.add("extern/anonymous.h", "int anonymous(void);\n");
  fixture.add("main.c",
              "#include \"third party/header/code.c\"\n#include \"extern/anonymous.h\"\n");
  fixture.add("more.cmake", R"(
    set(vendor "${CMAKE_SOURCE_DIR}/third party")
    execute_process(COMMAND ${CMAKE_C_COMPILER} -c code.c -o code.obj
                    WORKING_DIRECTORY "${vendor}/prebuilt" COMMAND_ERROR_IS_FATAL ANY)
    add_library(compiled STATIC "${vendor}/compiled/code.c")
    target_link_libraries(answer PRIVATE compiled "${vendor}/prebuilt/code.obj")
    add_executable(unit_tests answer.c main.c "${vendor}/testing/code.c")
    install(FILES "${vendor}/font/a.ttf" TYPE BIN))");
  CHECK_THAT(fixture.release(), ContainsSubstring("anonymous is compiled or bundled, but has no"));
  const fs::path archive = fixture.unpacked(tiny_zip);
  const auto components = read_sbom_components(fixture);
  for (const std::string name : {"compiled", "header", "prebuilt", "font"}) {
    CHECK(read_file(archive / "licenses" / (name + ".txt")) == name + " terms\n");
    CHECK_FALSE(components.at(name).contains("licenses"));
  }
  CHECK(components.contains("anonymous"));
  CHECK_FALSE(components.contains("testing"));
  CHECK_FALSE(components.contains("unused"));
}

TEST_CASE("downloads are credited, and --strict refuses those that are not pinned", "[slow]") {
  const Trial fixture;
  Table values{{"parent", fixture.scratch.path()}};
  for (const char* name : {"pinned", "branch", "hashed", "unhashed", "external"}) {
    values[name] = create_library(fixture, name);
  }
  values["hash"] = sha256_of_file(fixture.scratch.path() / "hashed.tgz");
  fixture.add(".gitignore", "build/\ndist/\n");
  fixture.add("more.cmake", fill_template(R"(
    include(FetchContent)
    include(ExternalProject)
    FetchContent_Declare(pinned GIT_REPOSITORY file://@parent@/pinned GIT_TAG @pinned@)
    FetchContent_Declare(hashed URL file://@parent@/hashed.tgz URL_HASH SHA256=@hash@)
    FetchContent_MakeAvailable(pinned hashed)
    cmake_policy(SET CMP0168 NEW)
    FetchContent_Declare(branch GIT_REPOSITORY @parent@/branch GIT_TAG main)
    FetchContent_Declare(unhashed URL @parent@/unhashed.tgz)
    FetchContent_MakeAvailable(branch unhashed)
    ExternalProject_Add(external GIT_REPOSITORY @parent@/external GIT_TAG @external@
                        CONFIGURE_COMMAND "" BUILD_COMMAND "" INSTALL_COMMAND "")
    target_link_libraries(tiny PRIVATE pinned hashed branch unhashed))",
                                          values));
  fixture.commit();
  fixture.shell("git tag v1.2.3");
  const std::string unhashed_sha256 = sha256_of_file(fixture.scratch.path() / "unhashed.tgz");
  CHECK_THAT(fixture.release(), ContainsSubstring("set GIT_TAG " + values["branch"]) &&
                                    ContainsSubstring("add URL_HASH SHA256=" + unhashed_sha256) &&
                                    !ContainsSubstring("downloads pinned") &&
                                    !ContainsSubstring("downloads hashed") &&
                                    !ContainsSubstring("downloads external"));
  const fs::path archive = fixture.unpacked(tiny_zip);
  const auto components = read_sbom_components(fixture);
  for (const std::string name : {"pinned", "branch", "hashed", "unhashed", "external"}) {
    CHECK(read_file(archive / "licenses" / (name + ".txt")) == name + " terms\n");
    CHECK_THAT(components.at(name).dump(), !ContainsSubstring(fixture.scratch.path().filename()));
  }
  CHECK(components.at("branch")["version"] == values["branch"]);
  CHECK(components.at("external")["version"] == values["external"]);
  CHECK(components.at("hashed")["hashes"][0]["content"] == values["hash"]);

  CHECK_THAT(fixture.run("release --strict --target linux-x64", 1),
             ContainsSubstring("downloads branch"));
}

TEST_CASE("a package in CPM's source cache is credited, and pinned by its commit", "[slow]") {
  const Trial fixture;
  for (const std::string name : {"pinned", "branch"}) {
    const std::string commit = create_library(fixture, name);
    // All that CPMAddPackage does when it finds the package in its cache.
    fixture.add("more.cmake", std::format(R"(
      set(arguments GIT_TAG {2})
      set(CPM_PACKAGE_{0}_SOURCE_DIR "{1}" CACHE INTERNAL "")
      add_subdirectory("{1}" {0})
      target_link_libraries(tiny PRIVATE {0}))",
                                          name, (fixture.scratch.path() / name).string(),
                                          name == "pinned" ? commit : "main"));
  }
  CHECK_THAT(fixture.release(),
             ContainsSubstring("downloads branch") && !ContainsSubstring("downloads pinned"));
  CHECK(read_file(fixture.unpacked(tiny_zip) / "licenses/pinned.txt") == "pinned terms\n");
}

TEST_CASE("a locked copyleft entry has its notices, credit, source and patches", "[slow]") {
  const Trial fixture;
  fixture.add("art/COPYING", "Art terms\n");
  fixture.add("art/tile.txt", "one\n");
  fixture.add("art/all.c", "/* Copyright 2020 Ann */\nint code;\n");
  fixture.add("art/linux.c", "/* Copyright 2020 Bo */\n");
  fixture.shell("tar czf v1.tgz art && rm -r art");
  fixture.add("fix.patch", "--- a/tile.txt\n+++ b/tile.txt\n@@ -1 +1 @@\n-one\n+two\n");
  const std::string hash = sha256_of_file(fixture.project / "v1.tgz");
  for (const auto& [name, license] :
       Table{{"art", "CC-BY-SA-4.0"}, {"dual", "MIT OR GPL-2.0-only"}}) {
    fixture.add(
        "ship.lock",
        std::format("[{0}]\nfile = 'v1.tgz'\nversion = '1'\nsha256 = '{1}'\nlicense = '{2}'\n"
                    "license_files = 'COPYING'\npatches = 'fix.patch'\ncredit = 'By {0}.'\n"
                    "notices = [{{ files = 'a*.c', license = 'Zlib' }}, "
                    "{{ files = 'linux.c', system = 'linux' }}]\n",
                    name, hash, license));
  }
  fixture.add("ship.toml", "[files]\n'art:tile.txt' = 'a.txt'\n'dual:tile.txt' = 'b.txt'\n");
  fixture.release();
  const fs::path archive = fixture.unpacked(tiny_zip);
  CHECK(read_file(archive / "licenses/art.txt") ==
        "By art.\n\n\nArt terms\n\n\n/* Copyright 2020 Ann */\n");
  CHECK_THAT(
      read_file(archive / "README.txt"),
      ContainsSubstring("The source code of art is published") && ContainsSubstring("By dual."));
  CHECK(read_sbom_components(fixture).at("art")["licenses"][0]["expression"] ==
        "CC-BY-SA-4.0 AND Zlib");
  const std::string patch =
      std::format("art-1-{:.8}-fix.patch", sha256_of_file(fixture.project / "fix.patch"));
  CHECK(std::set(std::from_range, list_files(fixture.dist() / "sources")) ==
        std::set<std::string>{patch, "art-1-v1.tgz", "art-1-win64.txt"});
  CHECK(sha256_of_file(fixture.dist() / "sources/art-1-v1.tgz") == hash);
  CHECK_THAT(read_file(fixture.dist() / "sources/art-1-win64.txt"), ContainsSubstring(patch));
}

TEST_CASE("SDL brings the notices of the parts that are compiled", "[slow]") {
  const Trial fixture("libraries");
  fixture.run("release --no-run --target linux-x64");
  const fs::path archive = fixture.unpacked("libraries-1.0-linux-x64.tar.gz");
  const Table expected_texts{{"2007 Red Hat", "sdl2"},
                             {"Jamey Sharp", "sdl2"},
                             {"Sun Microsystems", "sdl2"},
                             {"Kristian Høgsberg", "sdl2"},
                             {"Dominic Szablewski", "sdl2-image"},
                             {"David Koblas", "sdl2-image"},
                             {"Sean Barrett", "sdl2-mixer"},
                             {"Zappa Nardelli", "freetype"},
                             {"The Open Group", "freetype"},
                             {"Rich Geldreich", "libxmp"}};
  for (const auto& [text, name] : expected_texts) {
    INFO(text);
    CHECK(read_file(archive / "licenses" / (name + ".txt")).contains(text));
  }
  CHECK_THAT(read_file(archive / "README.txt"), ContainsSubstring("The FreeType Project") &&
                                                    ContainsSubstring("source code of mpg123"));
  CHECK_THAT(join(list_files(fixture.dist() / "sources"), " "), ContainsSubstring("mpg123_") &&
                                                                    ContainsSubstring(".dsc") &&
                                                                    ContainsSubstring(".orig.tar"));
}

TEST_CASE("a Windows program keeps its resources, and gets the types that it lacks", "[slow]") {
  const Trial fixture;
  write_file(fixture.project / "CMakeLists.txt", R"(cmake_minimum_required(VERSION 2.8)
    project(tiny C)
    foreach(name EXECUTABLE icon version manifest launcher program)
      set(${name} tiny)
    endforeach()
    add_library(resources OBJECT own.rc)
    add_executable(tiny main.c answer.c $<TARGET_OBJECTS:resources>)
    add_executable(editor main.c answer.c)
    install(TARGETS tiny editor DESTINATION bin))");
  fixture.add("own.rc", "/*\n1 VERSIONINFO\n1 ICON \"a.ico\"\n*/\n#include \"more.rc2\"\n");
  fixture.add("more.rc2", "#define KIND 24\n1 KIND { \"<own-manifest/>\" }\n");
  fixture.add("ship.toml", "version = '1.2.3'\ntitle = 'Игра \"1\"'\n");
  fixture.release();
  const std::string program = read_file(fixture.unpacked(tiny_zip) / "tiny.exe");
  CHECK(program.contains("<own-manifest/>"));
  CHECK_FALSE(program.contains("activeCodePage"));
  CHECK(program.contains("\x89PNG"));
  for (const auto* text : {u"CompanyName", u"OriginalFilename", u"tiny.exe", u"Игра \"1\""}) {
    CHECK(program.contains(encode_utf16(text)));
  }
  const std::string editor = read_file(fixture.unpacked(tiny_zip) / "editor.exe");
  CHECK(editor.contains(encode_utf16(u"editor.exe")));
  CHECK(editor.contains("activeCodePage"));
  CHECK_FALSE(editor.contains("dpiAware"));

  fixture.add("ship.toml", "dpi_aware = true\n");
  CHECK_THAT(fixture.release(), ContainsSubstring("dpi_aware does not apply to tiny.exe"));
  CHECK(read_file(fixture.unpacked(tiny_zip) / "editor.exe").contains("<dpiAware "));
}

}  // namespace ship
