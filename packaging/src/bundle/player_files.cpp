#include "bundle/player_files.hpp"

#include <algorithm>
#include <format>

#include "bundle/bundle.hpp"
#include "bundle/components.hpp"
#include "bundle/desktop_entry.hpp"
#include "manifest/spdx.hpp"

namespace ship {
namespace {

std::string describe_licenses(const Manifest& manifest, const fs::path& staging_directory) {
  const std::string name = get_license_directory_name(staging_directory);
  if (!fs::exists(staging_directory / name)) {
    return "";
  }
  const bool has_game_file =
      manifest.has_game_license && fs::exists(staging_directory / name / (manifest.name + ".txt"));
  return std::format("The licences of {} are in the {} directory.",
                     has_game_file ? "the game and of what it includes" : "what the game includes",
                     name);
}

/// The lock entries that are in the archive.
std::vector<std::pair<const Recipe*, const Component*>> list_locked_recipes(
    const GameBuild& game, const Manifest& manifest) {
  std::vector<std::pair<const Recipe*, const Component*>> recipes;
  for (const Component& component : manifest.components) {
    if (const auto entry = game.project.recipes.find(component.name);
        entry != game.project.recipes.end() &&
        entry->second.source.sha256 == component.source_sha256) {
      recipes.emplace_back(&entry->second, &component);
    }
  }
  return recipes;
}

// A file that the game installs itself, in any letter case, is never replaced.
void add_file(const fs::path& file, std::string_view bytes) {
  if (std::ranges::none_of(fs::directory_iterator(file.parent_path()), [&](const fs::path& other) {
        return lower_case(other.string()) == lower_case(file.string());
      })) {
    write_file(file, bytes);
  }
}

}  // namespace

void add_player_files(const GameBuild& game, const Identity& identity, const Manifest& manifest,
                      const fs::path& folder) {
  const auto paragraph = [](std::string_view text) {
    return text.empty() ? "" : std::format("\n{}\n", trim(text));
  };
  const std::string more =
      game.project.readme.empty() ? "" : read_file(game.resolve(game.project.readme));
  Strings credits;
  Strings copyleft_names;
  for (const auto& [recipe, component] : list_locked_recipes(game, manifest)) {
    credits.push_back(recipe->credit);
    if (is_copyleft(component->license)) {
      copyleft_names.push_back(component->name);
    }
  }
  std::erase(credits, "");
  const std::string sources = std::format(
      "The source code of {} is published with this archive, in the release's sources directory.",
      join(copyleft_names, ", "));
  const std::string readme = fill_template(
      read_file(share_folder() / "templates/README.txt"),
      {{"title", identity.title},
       {"version", identity.version},
       {"description", identity.description.empty() ? "" : identity.description + "\n"},
       {"start", manifest.start},
       {"requirements", requirements_of(manifest)},
       {"licenses", paragraph(describe_licenses(manifest, folder))},
       {"sources", paragraph(copyleft_names.empty() ? "" : sources)},
       {"credits", paragraph(join(credits, "\n"))},
       {"more", paragraph(replace_all(more, "\r\n", "\n"))}});
  if (!game.target().is_linux()) {
    add_file(folder / "README.txt", replace_all(readme, "\n", "\r\n"));
    return;
  }
  add_file(folder / "README.txt", readme);

  add_file(folder / (identity.name + ".desktop"), format_desktop_entry(identity, manifest));
  add_file(folder / (identity.name + ".png"), read_file(game.icon()));
}

}  // namespace ship
