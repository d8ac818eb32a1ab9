#include "game/game.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "sources/git.hpp"

namespace ship {

GameBuild::GameBuild(const Project& game_project, const Variant& game_variant,
                     fs::path game_binary_dir)
    : project(game_project),
      variant(game_variant),
      settings(project.settings(variant)),
      stack(plan_stack(project.recipes, wishes_of(project, variant))),
      binary_dir(std::move(game_binary_dir)) {}

bool GameBuild::has_source_copy() const { return fs::is_symlink(own_folder() / "project"); }

void GameBuild::set_source_copy(const SourceTree& sources, const fs::path& copy_root) const {
  write_source_index(own_folder() / "sources.cbor", sources);
  fs::create_directory_symlink(copy_root, own_folder() / "tree");
  fs::create_directory_symlink(
      (copy_root / sources.project_directory / "").lexically_normal().parent_path(),
      own_folder() / "project");
}

SourceTree GameBuild::read_sources() const {
  return has_source_copy() ? read_source_index(own_folder() / "sources.cbor")
                           : scan_sources(project.folder, project.include,
                                          {binary_dir, project.folder / "dist", cache_folder()});
}

fs::path GameBuild::get_tree_directory() const {
  return has_source_copy() ? fs::read_symlink(own_folder() / "tree")
                           : find_work_tree(project.folder).value_or(project.folder);
}

fs::path GameBuild::get_project_directory() const {
  return has_source_copy() ? fs::read_symlink(own_folder() / "project") : project.folder;
}

fs::path GameBuild::source() const {
  return project.source.empty() ? get_project_directory()
                                : binary_dir.parent_path() / "locked" / project.source;
}

fs::path GameBuild::resolve(const std::string& path) const {
  const auto [origin, name] = split_origin(path);
  const auto locked = std::ranges::find(stack.sources, origin,
                                        [](const Recipe* recipe) { return recipe->source.name; });
  fs::path base;
  if (origin.empty()) {
    base = source();
  } else if (origin == "build") {
    base = binary_dir;
  } else if (origin == "project") {
    base = get_project_directory();
  } else if (locked != stack.sources.end()) {
    base = unpacked_entry((*locked)->source).path();
  } else {
    throw Error("ship.toml: \"{}\": before the colon comes build, project, or a lock entry", path);
  }
  fs::path file = base / replace_all(name, "\\", "/");
  if (!fs::exists(file)) {
    const bool is_omitted = base == get_project_directory() && fs::exists(project.folder / name);
    throw Error("ship.toml names \"{}\", but {}", path,
                is_omitted ? "git ignores it, or it is in a build directory; add it to include too"
                           : "there is no such file or directory");
  }
  return file;
}

fs::path GameBuild::icon() const {
  if (!project.icon.empty()) {
    return resolve(project.icon);
  }
  return fs::exists(source() / "icon.png") ? source() / "icon.png"
                                           : share_folder() / "templates/icon.png";
}

}  // namespace ship
