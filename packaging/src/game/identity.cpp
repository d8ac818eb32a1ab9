#include "game/identity.hpp"

#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/toml_fields.hpp"
#include "game/diagnostics.hpp"
#include "game/version.hpp"
#include "sources/git.hpp"

namespace ship {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Identity, name, version, title, description)

namespace {

std::string first_given(const std::string& preferred, const std::string& other) {
  return preferred.empty() ? other : preferred;
}

std::string one_line(const std::string& text) { return join(split(text, " \t\r\n"), " "); }

std::string choose_name(const GameBuild& game, const std::string& project_name) {
  if (!game.project.name.empty()) {
    return game.project.name;
  }
  std::string name = project_name;
  std::ranges::replace_if(
      name,
      [](unsigned char c) {
        return c < 0x80 && std::isalnum(c) == 0 && c != '_' && c != '+' && c != '.';
      },
      '-');
  name.erase(0, name.find_first_not_of("-."));
  name = first_given(join(split(name, "-"), "-"), "game");
  if (name != project_name) {
    add_note(game, std::format("project() is named \"{}\", so the archives are named \"{}\". To "
                               "choose another, set name in ship.toml.",
                               project_name, name));
  }
  return name;
}

/// What Game.cmake saw the top-level project give CPack.
std::string read_cpack_version(const GameBuild& game) {
  const std::string version(trim(read_file(game.own_folder() / "cpack-version")));
  if (!version.empty() && !is_plain_name(version)) {
    throw Error(
        "CPACK_PACKAGE_VERSION is \"{}\", which cannot be part of a file name; set version "
        "in ship.toml",
        version);
  }
  return version;
}

std::string choose_version(const GameBuild& game, const std::string& name,
                           const std::string& project_version) {
  const std::string& configured = game.project.version;
  if (!project_version.empty() && !configured.empty() && project_version != configured) {
    add_note(game, std::format("The version is {}, from project(). Remove version = \"{}\" from "
                               "ship.toml.",
                               project_version, configured));
  }
  std::string declared = first_given(project_version, configured);
  declared = declared.empty() ? read_cpack_version(game) : declared;
  const Strings tags = read_git_head(game.get_project_directory()).value_or(GitHead()).tags;
  const std::string version = find_tagged_version(tags, name, declared).value_or(declared);
  if (version.empty()) {
    add_note(game,
             "The game has no version, so 0.0.0 is used. Give project() a VERSION, set "
             "version in ship.toml, or tag the commit, as in `git tag v1.0.0`.");
  }
  return first_given(version, "0.0.0");
}

}  // namespace

Identity settle_identity(const GameBuild& game, const Identity& from_cmake) {
  const Project& project = game.project;
  const std::string name = choose_name(game, from_cmake.name);
  const Identity identity{
      name, choose_version(game, name, from_cmake.version),
      one_line(first_given(project.title, first_given(project.name, from_cmake.name))),
      one_line(first_given(project.description, from_cmake.description))};
  try {
    write_if_changed(game.own_folder() / "identity.json", nlohmann::json(identity).dump());
  } catch (const nlohmann::json::type_error&) {
    throw Error("the name or DESCRIPTION in project() is not UTF-8; save CMakeLists.txt as UTF-8");
  }
  return identity;
}

Identity identity_of(const GameBuild& game) {
  return nlohmann::json::parse(read_file(game.own_folder() / "identity.json")).get<Identity>();
}

}  // namespace ship
