#include "bundle/components.hpp"

#include <algorithm>
#include <format>

#include "bundle/build_inputs.hpp"
#include "bundle/copyleft_sources.hpp"
#include "bundle/locked_components.hpp"
#include "game/diagnostics.hpp"
#include "manifest/spdx.hpp"
#include "sources/source_tree.hpp"

namespace ship {
namespace {

/// Those that ship.toml names. Otherwise the nearest to the game, and those of each directory
/// further up from which it compiles code.
Paths find_game_license_files(const GameBuild& game, const std::set<fs::path>& build_inputs) {
  Paths files;
  for (const auto& name : game.project.license_files) {
    files.push_back(game.resolve(name));
  }
  if (!files.empty()) {
    return files;
  }
  const fs::path tree_directory = game.get_tree_directory();
  fs::path covered_directory;
  for (fs::path directory = (game.cmake_source() / "").lexically_normal().parent_path();;
       directory = directory.parent_path()) {
    const auto is_uncovered = [&](const fs::path& input) {
      return is_within(input, directory) && !is_within(input, covered_directory) &&
             !is_within(input, game.binary_dir);
    };
    if (!has_license_terms(files) || is_within(directory, game.source()) ||
        std::ranges::any_of(build_inputs, is_uncovered)) {
      const Paths found_files = find_project_license_files(directory);
      files.append_range(found_files);
      covered_directory = found_files.empty() ? covered_directory : directory;
    }
    if (is_within(tree_directory, directory) || !directory.has_relative_path()) {
      return files;
    }
  }
}

/// Gives each component a file of its own, whatever the game has installed beside it.
class LicenseWriter {
 public:
  LicenseWriter(const fs::path& staging_directory, Manifest& manifest)
      : staging_directory_(staging_directory),
        directory_name_(get_license_directory_name(staging_directory)),
        manifest_(manifest),
        game_file_(reserve_file(manifest.name)) {}

  void add_component(LicensedComponent entry) {
    if (!entry.texts.empty()) {
      entry.component.license_file = reserve_file(entry.component.name);
      write_file(staging_directory_ / entry.component.license_file,
                 join_license_texts(entry.texts));
    }
    manifest_.components.push_back(entry.component);
  }

  /// A lock entry of the game's name, most often its own source, shares the game's file.
  void add_game_component(Component component) {
    component.license_file = game_file_;
    manifest_.components.push_back(std::move(component));
  }

  void write_game_terms(const Strings& texts) const {
    write_file(staging_directory_ / game_file_, join_license_texts(texts));
  }

 private:
  std::string reserve_file(const std::string& name) {
    const fs::path directory = staging_directory_ / directory_name_;
    for (const auto& file : fs::exists(directory) ? list_files(directory) : Strings()) {
      reserved_names_.insert(lower_case(file));
    }
    const std::string stem = join(split(name, R"(<>:"/\|?*)"), "-");
    std::string file_name = stem + ".txt";
    for (int number = 2; !reserved_names_.insert(lower_case(file_name)).second; ++number) {
      file_name = std::format("{}-{}.txt", stem, number);
    }
    return directory_name_ + "/" + file_name;
  }

  fs::path staging_directory_;
  std::string directory_name_;
  Manifest& manifest_;
  std::set<std::string> reserved_names_;
  std::string game_file_;
};

void add_features(const GameBuild& game, const Dependency& dependency, Manifest& manifest) {
  Strings features = dependency.recipe->systems.at(game.target().system).back_ends;
  // Of the optional parts, the audit knows how to see only the codecs in a binary.
  features.append_range(dependency.name().starts_with("sdl2-") ? dependency.features : Strings());
  for (const auto& feature : features) {
    manifest.features.push_back(dependency.name() + ":" + feature);
  }
}

std::vector<LicensedComponent> find_unlocked_components(const GameBuild& game,
                                                        const fs::path& staging_directory,
                                                        std::set<fs::path> files,
                                                        const std::string& game_terms) {
  const SourceLayout layout{
      .tree_directory = game.get_tree_directory(),
      .game_directory = (game.cmake_source() / "").lexically_normal().parent_path(),
      .binary_directory = game.binary_dir,
      .fetched_contents = find_fetched_content(game),
      .excluded_directories = {cache_folder(), share_folder(), game.own_folder()}};
  report_unpinned_content(game, layout.fetched_contents);
  Paths directories{layout.tree_directory};
  for (const FetchedContent& content : layout.fetched_contents) {
    directories.push_back(content.source_directory);
  }
  files.merge(find_staged_originals(staging_directory, directories, files));

  auto components = find_vendored_components(layout, files, game_terms);
  for (const LicensedComponent& entry : components) {
    if (entry.texts.empty()) {
      add_note(game, std::format("{} is compiled or bundled, but has no licence file and no notice "
                                 "in its sources; put its LICENSE beside them",
                                 entry.component.name));
    }
  }
  return components;
}

}  // namespace

std::string get_license_directory_name(const fs::path& staging_directory) {
  for (const auto& entry : fs::directory_iterator(staging_directory)) {
    if (const std::string name = entry.path().filename(); lower_case(name) == "licenses") {
      return entry.is_directory() ? name : "licenses.d";
    }
  }
  return "licenses";
}

void add_components(const GameBuild& game, const std::set<fs::path>& bundled_libraries,
                    const fs::path& staging_directory, Manifest& manifest) {
  std::set<fs::path> inputs = list_build_inputs(game, staging_directory, manifest.program);
  const Paths license_files = find_game_license_files(game, inputs);
  Strings game_terms = read_license_texts(license_files);
  bool has_terms = !game.project.license_files.empty() ||
                   !std::ranges::all_of(license_files, is_third_party_list);
  const auto locked_components = find_locked_components(game, bundled_libraries, inputs);
  inputs.insert_range(bundled_libraries);
  const auto unlocked_components =
      find_unlocked_components(game, staging_directory, inputs, join(game_terms, "\n"));
  // The build may generate the game's licence, and install it.
  const bool installs_terms =
      std::ranges::any_of(find_license_files(staging_directory), [&](const fs::path& file) {
        return file.parent_path() == staging_directory && !is_third_party_list(file);
      });

  LicenseWriter writer(staging_directory, manifest);
  remove_tree(get_copyleft_source_directory(game));
  for (const LockedComponent& locked : locked_components) {
    const LicensedComponent entry = read_locked_notices(game, locked);
    if (entry.component.name == manifest.name || entry.component.name == game.project.source) {
      game_terms.insert_range(game_terms.begin(), entry.texts);
      has_terms = true;
    }
    if (entry.component.name == manifest.name) {
      writer.add_game_component(entry.component);
    } else {
      writer.add_component(entry);
    }
    if (locked.dependency != nullptr) {
      add_features(game, *locked.dependency, manifest);
    }
    if (is_copyleft(entry.component.license)) {
      write_corresponding_source(game, locked, get_copyleft_source_directory(game));
    }
  }
  for (const LicensedComponent& entry : unlocked_components) {
    writer.add_component(entry);
  }
  for (const RuntimeComponent& runtime :
       game.stack.toolchain.get_runtime_components(bundled_libraries)) {
    writer.add_component(
        {{.name = runtime.name,
          .version = runtime.version,
          .license = runtime.license,
          .purl = runtime.purl},
         runtime.notice_file.empty() ? Strings() : Strings{read_file(runtime.notice_file)}});
  }

  if (const std::string& license = game.project.license; !has_terms && !license.empty()) {
    has_terms = true;
    game_terms.insert(
        game_terms.begin(),
        std::format("{} is under the licence {}{}.\n", manifest.name, license,
                    is_spdx_expression(license) ? "; see https://spdx.org/licenses/" : ""));
  }
  manifest.has_game_license = has_terms || installs_terms;
  if (!game_terms.empty()) {
    writer.write_game_terms(game_terms);
  }
  if (!manifest.has_game_license) {
    add_note(
        game,
        "no licence file was found for the game, so its archives state no terms; add a LICENSE, "
        "or set license_files in ship.toml");
  }
}

}  // namespace ship
