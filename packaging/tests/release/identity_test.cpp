// A game's name and version.
#include <catch2/generators/catch_generators.hpp>

#include "game/version.hpp"
#include "trial.hpp"

namespace ship {
namespace {

void write_project(const Trial& trial, const std::string& commands) {
  trial.add("dice/CMakeLists.txt",
            "project(dice VERSION 4.2.0 LANGUAGES NONE)\nset(CPACK_PACKAGE_VERSION 4.2.0)\n");
  write_file(trial.project / "CMakeLists.txt",
             commands + "\nadd_executable(tiny main.c answer.c)\ninstall(TARGETS tiny)\n");
}

TEST_CASE("a tag gives a version, or adds its suffix to one") {
  const auto find = [](const Strings& tags, const std::string& declared) {
    return find_tagged_version(tags, "Tiny", declared).value_or("none");
  };
  CHECK(find({"v1.0.0"}, "1.0.0") == "1.0.0");
  CHECK(find({"v1.2"}, "1.2.0") == "1.2.0");
  CHECK(find({"v1.0.0-rc1"}, "1.0.0") == "1.0.0-rc1");
  CHECK(find({"v1.0.0-rc9", "v1.0.0-rc10"}, "1.0.0") == "1.0.0-rc10");
  CHECK(find({"v1.0.0-rc1", "v1.0"}, "1.0.0") == "1.0.0");
  CHECK(find({"v1.0.0-rc1"}, "1.0.0-rc1") == "1.0.0-rc1");
  CHECK(find({"v1.0.0-rc2"}, "1.0.0-rc1") == "none");
  CHECK(find({"v1.0.10", "v1.0.1.1"}, "1.0.1") == "none");
  CHECK(find({"nightly", "v1.9", "1.10"}, "") == "1.10");
  CHECK(find({"tiny-2.0"}, "") == "2.0");
  CHECK(find({"release/v2.0"}, "") == "2.0");
  CHECK(find({"dice-4.2", "very-old", "2024/05"}, "") == "none");
}

TEST_CASE("the version is project()'s, ship.toml's, CPack's or the tag's, and no library's",
          "[slow]") {
  const auto [project, configuration, tag,
              expected] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {"project(tiny VERSION 1.1 LANGUAGES C)", "version = '2'", "v3", "1.1"},
      {"project(tiny VERSION 1.1 LANGUAGES C)", "", "v1.1-rc1", "1.1-rc1"},
      {"project(tiny C)\nset(CPACK_PACKAGE_VERSION 5)", "version = '2'", "v3", "2"},
      {"project(tiny C)\nset(CPACK_PACKAGE_VERSION 5.1)", "", "v3", "5.1"},
      {"project(tiny C)\nset(CPACK_PACKAGE_VERSION_MAJOR 6)\nset(CPACK_PACKAGE_VERSION_MINOR 0)",
       "", "v3", "6.0"},
      {"project(tiny C)", "", "v3", "3"},
      {"project(tiny C)", "", "nightly", "0.0.0"},
  }));
  const Trial trial;
  write_project(trial, "cmake_minimum_required(VERSION 3.25)\n" + project +
                           "\nadd_subdirectory(dice)\ninclude(CPack)");
  trial.add("ship.toml", configuration);
  trial.commit();
  trial.shell("git tag " + tag);
  const std::string output = trial.release();
  CHECK(output.contains(std::format("tiny-{}-win64.zip", expected)));
  CHECK(output.contains("has no version") == (expected == "0.0.0"));
  CHECK(output.contains("untagged") == (tag != "v" + expected));
}

TEST_CASE("a name keeps its letters, and any other change to it is announced", "[slow]") {
  const auto [name, expected] = GENERATE(table<std::string, std::string>(
      {{"Café", "Café"}, {"Игра", "Игра"}, {"\"Tiny: Two\"", "Tiny-Two"}}));
  const Trial trial;
  write_project(
      trial,
      std::format("cmake_minimum_required(VERSION 3.25)\nproject({} VERSION 1 LANGUAGES C)", name));
  CHECK(trial.release("--target linux-x64").contains("set name in ship.toml") ==
        (name != expected));
  CHECK(trial.unpacked(expected + "-1-win64.zip").filename() == expected + "-1-win64");
  CHECK(trial.unpacked(expected + "-1-linux-x64.tar.gz").filename() == expected + "-1-linux-x64");
}

TEST_CASE("a game may have no minimum, and ask for a policy that CMake 4 has removed") {
  const Trial trial;
  write_project(trial, "cmake_policy(SET CMP0054 OLD)\nproject(tiny VERSION 1.2.3 LANGUAGES C)");
  trial.commit();
  CHECK_THAT(trial.release(), ContainsSubstring("CMP0054") && !ContainsSubstring("dirty"));
}

TEST_CASE("a game, its vendored library and a lock entry may ask for CMake 2") {
  const Trial trial;
  const std::string old_minimum = "cmake_minimum_required(VERSION 2.8.12)\n";
  trial.add("old/CMakeLists.txt",
            old_minimum + "project(old NONE)\ninstall(FILES COPYING DESTINATION share)\n");
  trial.add("old/COPYING", "Old terms\n");
  trial.shell("tar czf old.tgz old");
  trial.add("ship.lock", std::format("[old]\nfile = 'old.tgz'\nversion = '1'\nsha256 = '{}'\n"
                                     "license = 'MIT'\nlicense_files = 'COPYING'\n",
                                     sha256_of_file(trial.project / "old.tgz")));
  trial.add("ship.toml", "dependencies = 'old'\nversion = '1.2.3'\n");
  write_project(trial, old_minimum + R"(project(tiny C)
    cmake_policy(SET CMP0069 NEW)
    cmake_policy(GET CMP0077 setting)
    if(setting)
      message(FATAL_ERROR "Ship changed a policy")
    endif()
    include(CheckIPOSupported)
    check_ipo_supported()
    add_subdirectory(old))");
  CHECK_THAT(trial.release(), ContainsSubstring(tiny_zip));
  CHECK_FALSE(read_file(trial.project / "build/ship/win64/game/ship/trace.json")
                  .contains("Provide.cmake\",\"frame"));
}

}  // namespace
}  // namespace ship
