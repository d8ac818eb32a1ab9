#include "game/stage.hpp"

#include <algorithm>
#include <format>
#include <set>

#include "base/error.hpp"
#include "binary/binary.hpp"
#include "game/diagnostics.hpp"
#include "game/identity.hpp"
#include "game/install.hpp"
#include "sources/source_copy.hpp"

namespace ship {
namespace {

Strings programs_in(const fs::path& folder) {
  Strings programs = binaries_in(folder);
  std::erase_if(programs, [&](const std::string& name) {
    return matches_any(name, {"*CMakeFiles", "_CPack_Packages", "ship", "*.o"}) ||
           read_binary(MappedFile(folder / name).bytes()).is_library;
  });
  return programs;
}

/// The program that ship.toml names, else the only one, else the one named like the project.
std::optional<std::string> choose_program(const GameBuild& game, const Strings& programs) {
  if (game.settings.program.empty() && programs.size() == 1) {
    return programs[0];
  }
  const std::string wanted =
      lower_case(game.settings.program.empty() ? identity_of(game).name : game.settings.program);
  for (const auto& program : programs) {
    const std::string name = "/" + lower_case(program);
    if (name.ends_with("/" + wanted) || name.ends_with("/" + wanted + ".exe")) {
      return program;
    }
  }
  return std::nullopt;
}

std::string place_program(const GameBuild& game, const fs::path& folder) {
  const Strings staged = programs_in(folder);
  if (const auto program = choose_program(game, staged)) {
    return *program;
  }
  const Strings built = programs_in(game.binary_dir);
  if (const auto program = choose_program(game, built);
      program && (staged.empty() || !game.settings.program.empty())) {
    const fs::path name = fs::path(*program).filename();
    copy_into_place(game.binary_dir / *program, folder / name);
    return name;
  }
  if (built.empty()) {
    throw Error("the project builds no program; it needs an add_executable()");
  }
  throw Error("cannot tell which program is the game; in ship.toml, set program to one of: {}",
              join(built, ", "));
}

// A zip holds no links. A library needs only the name that programs ask for.
void replace_links(const GameBuild& game, const fs::path& folder) {
  const std::vector<fs::path> allowed{fs::canonical(folder), game.get_tree_directory(),
                                      game.source(), fs::canonical(game.binary_dir),
                                      cache_folder()};
  std::vector<fs::path> spent;
  for (const auto& name : list_files(folder)) {
    const fs::path link = folder / name;
    if (!fs::is_symlink(link)) {
      continue;
    }
    if (!fs::exists(link)) {
      throw Error(
          "the installed link {} leads to {}, which is not in the release; install the file itself",
          name, fs::read_symlink(link).string());
    }
    const fs::path goal = fs::canonical(link);
    if (!ParentLinks::is_parent_link(link) &&
        std::ranges::none_of(allowed,
                             [&](const fs::path& root) { return is_within(goal, root); })) {
      throw Error("the installed link {} leads to {}, outside the project; install the file itself",
                  name, goal.string());
    }
    if (fs::is_regular_file(goal) && is_binary(MappedFile(goal).bytes())) {
      const std::string soname = read_binary(MappedFile(goal).bytes()).soname;
      if (!soname.empty() && link.filename() != soname) {
        spent.push_back(link);
        continue;
      }
      if (!soname.empty() && goal.parent_path() == fs::canonical(link.parent_path())) {
        spent.push_back(goal);
      }
    }
    fs::remove(link);
    copy_into_place(goal, link);
  }
  for (const fs::path& file : spent) {
    fs::remove(file);
  }
}

// What ordinary install rules bring along, and no game reads.
bool is_for_developers(const std::string& name) {
  static const Strings patterns{"/include/*.h", "/include/*.hpp", "/lib/*.a",
                                "/lib/cmake",   "/lib/pkgconfig", "*/.git"};
  return matches_any("/" + lower_case(name), patterns);
}

// Their directory stays, since a game may expect it, and one of these is how git keeps it.
bool is_placeholder(const std::string& name) {
  static const Strings patterns{"*/.gitignore", "*/.gitattributes", "*/.gitkeep", "*/.keep",
                                "*/.ds_store",  "*/thumbs.db",      "*~"};
  return matches_any("/" + lower_case(name), patterns);
}

Strings list_empty_directories(const fs::path& directory) {
  Strings paths;
  for (const auto& entry : fs::recursive_directory_iterator(directory)) {
    if (!entry.is_symlink() && entry.is_directory() && fs::is_empty(entry)) {
      paths.push_back(entry.path().lexically_relative(directory));
    }
  }
  return paths;
}

void remove_excluded(const GameBuild& game, const fs::path& folder) {
  Strings names = list_empty_directories(folder);
  const std::set<std::string> directories(std::from_range, names);
  names.append_range(list_files(folder));
  for (const auto& name : names) {
    // A pattern may leave out bin/, as the archive often does.
    const std::string moved_up = name.starts_with("bin/") ? name.substr(4) : name;
    if (matches_any(name, game.settings.exclude) || matches_any(moved_up, game.settings.exclude) ||
        is_for_developers(name) || (directories.contains(name) && matches_any(name, {"include"}))) {
      fs::path path = folder / name;
      do {
        fs::remove(path);
        path = path.parent_path();
      } while (path != folder && fs::is_empty(path));
    }
  }
}

void remove_placeholders(const fs::path& directory) {
  for (const auto& name : list_files(directory)) {
    if (is_placeholder(name)) {
      fs::remove(directory / name);
    }
  }
}

// Git cannot record an empty directory, so a clone of the commit would give another archive.
void report_uncommitted_directories(const GameBuild& game, const fs::path& directory) {
  std::set<fs::path> staged_names;
  for (const fs::path path : list_empty_directories(directory)) {
    staged_names.insert(path.filename());
  }
  const SourceTree sources = staged_names.empty() ? SourceTree() : game.read_sources();
  for (const auto& [path, entry] : sources.entries) {
    if (sources.is_clean() && entry.kind == SourceEntry::Kind::empty_directory &&
        !entry.is_included && staged_names.contains(fs::path(path).filename())) {
      add_source_change(game, std::format("The empty directory {0} is in the archive, but not in "
                                          "the commit. Remove it, or commit a file {0}/.gitkeep.",
                                          path));
    }
  }
}

}  // namespace

Strings binaries_in(const fs::path& folder) {
  Strings names = list_files(folder);
  std::erase_if(names, [&](const std::string& name) {
    return !fs::is_regular_file(folder / name) || !is_binary(MappedFile(folder / name).bytes());
  });
  return names;
}

std::string stage_game(const GameBuild& game, const fs::path& destination) {
  const fs::path work_directory = fs::path(destination) += ".work";
  make_empty_folder(work_directory);
  const fs::path folder =
      game.settings.install ? run_install_rules(game, work_directory) : work_directory / "files";
  fs::create_directories(folder);
  for (const auto& [from, to] : game.settings.files) {
    const fs::path origin = game.resolve(from);
    const bool into_folder = !fs::is_directory(origin) && (to == "." || to.ends_with('/'));
    copy_into_place(origin, into_folder ? folder / to / origin.filename() : folder / to);
  }
  remove_excluded(game, folder);
  replace_links(game, folder);
  report_uncommitted_directories(game, folder);
  remove_placeholders(folder);
  std::string program = place_program(game, folder);

  // A game that installs everything into bin/ loses nothing by leaving that folder out.
  const std::string top = *fs::path(program).begin();
  const bool moves_up =
      top != program && std::ranges::distance(fs::directory_iterator(folder)) == 1;
  remove_tree(destination);
  fs::rename(moves_up ? folder / top : folder, destination);
  remove_tree(work_directory);
  return program.erase(0, moves_up ? top.size() + 1 : 0);
}

}  // namespace ship
