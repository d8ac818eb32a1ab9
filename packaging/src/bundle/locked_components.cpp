#include "bundle/locked_components.hpp"

#include <algorithm>
#include <format>
#include <ranges>

#include "base/error.hpp"
#include "bundle/source_notices.hpp"
#include "game/diagnostics.hpp"
#include "manifest/spdx.hpp"

namespace ship {
namespace {

// A shared library is inside if it was bundled, and other code if the build read its files. Data,
// such as a font, is inside because the game asked for it.
bool is_in_archive(const GameBuild& game, const Dependency& dependency,
                   const std::set<fs::path>& bundled_libraries,
                   const std::set<fs::path>& build_inputs) {
  const fs::path& prefix = game.stack.prefix.path();
  bool is_shared = false;
  bool is_bundled = false;
  bool is_code = false;
  bool is_read = false;
  for (const auto& name : list_files(dependency.entry.path())) {
    const bool is_input = build_inputs.contains((prefix / name).lexically_normal());
    is_shared |= matches_any(name, {"*.so", "*.dll"}) && fs::exists(prefix / name);
    is_bundled |= bundled_libraries.contains(prefix / name) ||
                  (is_input && name.ends_with(".a") && !name.ends_with(".dll.a"));
    is_code |= name.starts_with("include/");
    is_read |= is_input;
  }
  return is_shared ? is_bundled : is_read || !is_code;
}

bool is_compiled(const GameBuild& game, const LockedComponent& locked, const Notice& notice) {
  return notice.system.value_or(game.target().system) == game.target().system &&
         (notice.feature.empty() || locked.dependency == nullptr ||
          std::ranges::contains(locked.dependency->features, notice.feature));
}

/// A file with no comments, such as a README, is a notice as a whole.
Strings read_notice_files(const fs::path& directory, const Strings& names, const Notice& notice) {
  Strings texts;
  for (const auto& name : names) {
    if (matches_any(name, notice.files)) {
      const bool has_comments =
          matches_any(name, {"*.[chS]", "*.[ch]pp", "*.cc", "*.[ch]xx", "*.inl", "*.xml"});
      texts.append_range(has_comments ? read_notices(directory / name)
                                      : Strings{read_license_text(directory / name)});
    }
  }
  return texts;
}

}  // namespace

std::vector<LockedComponent> find_locked_components(const GameBuild& game,
                                                    const std::set<fs::path>& bundled_libraries,
                                                    const std::set<fs::path>& build_inputs) {
  std::map<std::string, LockedComponent> components;
  for (const Dependency& dependency : game.stack.dependencies) {
    if (is_in_archive(game, dependency, bundled_libraries, build_inputs)) {
      components.try_emplace(dependency.name(), dependency.recipe, &dependency);
      for (const Dependency& need : dependency.needs) {
        components.try_emplace(need.name(), need.recipe, &need);
      }
    }
  }
  for (const Recipe* recipe : game.stack.sources) {
    components.try_emplace(recipe->source.name, recipe);
  }
  return {std::from_range, components | std::views::values};
}

LicensedComponent read_locked_notices(const GameBuild& game, const LockedComponent& locked) {
  const Recipe& recipe = *locked.recipe;
  const Source& source = recipe.source;
  const fs::path directory = unpacked_entry(source).path();
  if (!fs::exists(directory)) {
    unpack(source);
  }
  Strings texts = recipe.credit.empty() ? Strings() : Strings{recipe.credit + "\n"};
  for (const auto& name : recipe.license_files) {
    if (!fs::is_regular_file(directory / name)) {
      throw Error("{}: {} has no file {}; correct its license_files", source.locked_at, source.name,
                  name);
    }
    texts.push_back(read_license_text(directory / name));
  }

  Strings licenses{recipe.license};
  const Strings names = recipe.notices.empty() ? Strings() : list_files(directory);
  for (const Notice& notice : recipe.notices) {
    if (!is_compiled(game, locked, notice)) {
      continue;
    }
    const Strings notice_texts = read_notice_files(directory, names, notice);
    // Not an error: a project may lock another version of one of Ship's libraries.
    if (notice_texts.empty()) {
      add_note(game, std::format("{}: {} has no notice in {}; correct its notices in ship.lock",
                                 source.locked_at, source.name, join(notice.files, ", ")));
    } else if (!notice.license.empty()) {
      licenses.push_back(notice.license);
    }
    texts.append_range(notice_texts);
  }
  return {{.name = source.name,
           .version = fetched_version(source),
           .license = combine_licenses(licenses),
           .purl = package_url(source),
           .source_sha256 = source.sha256},
          texts};
}

}  // namespace ship
