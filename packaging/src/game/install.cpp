#include "game/install.hpp"

#include <format>

#include "base/error.hpp"
#include "base/write_restriction.hpp"
#include "game/build_environment.hpp"
#include "game/diagnostics.hpp"

namespace ship {
namespace {

constexpr std::string_view install_remedy =
    "Make each DESTINATION relative, and start each path in install(CODE) with "
    "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}; or set install = false in ship.toml and list the files "
    "there.";

}  // namespace

fs::path run_install_rules(const GameBuild& game, const fs::path& work_directory) {
  // The prefix is a real directory, so that code which forgets DESTDIR installs to it too.
  fs::path prefix = work_directory / "prefix";
  const fs::path destdir = work_directory / "destdir";
  const std::vector<fs::path> links{destdir / prefix.relative_path(),
                                    destdir / fs::path(game_prefix).relative_path()};
  fs::create_directories(prefix);
  for (const fs::path& link : links) {
    fs::create_directories(link.parent_path());
    fs::create_directory_symlink(prefix, link);
  }
  const ScratchFolder temporary_directory(game.own_folder());
  Environment environment = create_build_environment(game);
  environment["DESTDIR"] = destdir;
  environment["CMAKE_INSTALL_ALWAYS"] =
      "1";  // Or equal times would keep the file of an earlier rule.
  environment["TMPDIR"] = temporary_directory.path();

  std::vector<fs::path> writable{work_directory, game.binary_dir, "/dev/null"};
  if (game.has_source_copy()) {
    writable.push_back(game.get_tree_directory());
  }
  if (!can_restrict_writes()) {
    add_note(game, "This kernel has no Landlock, so install rules ran with your own permissions.");
  }
  const Outcome outcome = capture_with_write_restriction(
      {{"cmake", "-DCMAKE_INSTALL_PREFIX=" + prefix.string(),
        "-DCMAKE_EXECUTE_PROCESS_COMMAND_ERROR_IS_FATAL=ANY", "-P", "cmake_install.cmake"},
       game.binary_dir,
       environment},
      writable);
  if (outcome.status != 0 || outcome.errors.contains("Permission denied")) {
    throw Error("an install rule failed, or tried to write outside the staging directory:\n{}\n{}",
                trim(outcome.errors), install_remedy);
  }
  if (!trim(outcome.errors).empty()) {
    add_note(game, std::format("The install rules for {} printed:\n{}", game.variant.name(),
                               trim(outcome.errors)));
  }

  for (const fs::path& link : links) {
    fs::remove(link);
  }
  for (const auto& path : list_files(work_directory)) {
    if (!path.starts_with("prefix/")) {
      throw Error("an install rule puts {} outside the install prefix. {}",
                  path.starts_with("destdir/") ? path.substr(path.find('/')) : "../" + path,
                  install_remedy);
    }
  }
  return prefix;
}

}  // namespace ship
