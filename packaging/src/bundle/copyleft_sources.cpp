#include "bundle/copyleft_sources.hpp"

#include <format>

#include "base/hash.hpp"
#include "game/diagnostics.hpp"

namespace ship {
namespace {

/// The CMake files, other than its own, that a library is built with.
Paths list_build_scripts(const Recipe& recipe) {
  Paths scripts;
  if (!recipe.hook.empty()) {
    scripts = {recipe.hook, share_folder() / "cmake/RecipeHook.cmake"};
  }
  for (const auto& name : recipe.project.empty() ? Strings() : list_files(recipe.project)) {
    scripts.push_back(recipe.project / name);
  }
  return scripts;
}

std::string format_list_section(std::string_view heading, const Strings& lines) {
  return lines.empty() ? "" : std::format("\n{}:\n  {}\n", heading, join(lines, "\n  "));
}

}  // namespace

void write_corresponding_source(const GameBuild& game, const LockedComponent& locked,
                                const fs::path& output_directory) {
  const Recipe& recipe = *locked.recipe;
  const Source& source = recipe.source;
  if (source.kind == Source::Kind::debian_binary) {
    add_note(game, std::format("{}: {} is copyleft, and sources/ has only its binary package; if "
                               "that is not its source form, lock it with `debian` instead",
                               source.locked_at, source.name));
  }
  const std::string version = fetched_version(source);
  const std::string stem =
      source.name + "-" + join(split(version.substr(version.find(':') + 1), "/\\: "), "-");
  const auto publish_file = [&](const fs::path& file, const std::string& name) {
    write_file(output_directory / name, MappedFile(file).bytes());
    return name;
  };
  // Two targets may have different patches of one name.
  const auto publish_by_hash = [&](const Paths& files) {
    Strings names;
    for (const fs::path& file : files) {
      names.push_back(publish_file(
          file, std::format("{}-{:.8}-{}", stem, sha256_of_file(file), file.filename().string())));
    }
    return names;
  };

  Strings archives;
  for (const fs::path& file : list_downloaded_files(source)) {
    // A .dsc lists the other files by name.
    const std::string name = file.filename();
    const bool keeps_name = source.kind == Source::Kind::debian_source || name.starts_with(stem);
    archives.push_back(publish_file(file, keeps_name ? name : stem + "-" + name));
  }
  const bool is_game = source.name == game.project.source;
  Paths patches = source.patches;
  Table options = locked.dependency == nullptr ? Table() : locked.dependency->options;
  if (is_game) {
    patches.append_range(game.settings.patches);
    options = game.settings.cmake;
  }
  Strings arguments;
  for (const auto& [name, value] : options) {
    arguments.push_back(shell_quoted(std::format("-D{}={}", name, value)));
  }
  write_file(
      output_directory / std::format("{}-{}.txt", stem, game.variant.name()),
      std::format("The source of {} {} ({}), as built for {}.\n", source.name, version,
                  recipe.license, game.variant.name()) +
          format_list_section(source.kind == Source::Kind::debian_source
                                  ? "Files; `dpkg-source -x` on the .dsc applies Debian's patches"
                                  : "Files",
                              archives) +
          format_list_section("Patches, in order, for `patch -p1`", publish_by_hash(patches)) +
          format_list_section("Build scripts", publish_by_hash(list_build_scripts(recipe))) +
          format_list_section("CMake options", arguments) +
          format_list_section("Compiler flags", is_game ? game.settings.flags : Strings()));
}

}  // namespace ship
