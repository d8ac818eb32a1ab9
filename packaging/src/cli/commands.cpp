#include "cli/commands.hpp"

#include <unistd.h>

#include <algorithm>
#include <print>

#include "archive/archive.hpp"
#include "base/error.hpp"
#include "bundle/bundle.hpp"
#include "game/build.hpp"
#include "game/provenance.hpp"
#include "prove/verify.hpp"
#include "release/host.hpp"

namespace ship {
namespace {

/// One line of doctor's report. Returns whether `state` is a success.
bool print_state(std::string_view subject, const std::expected<std::string, std::string>& state) {
  std::println("{}: {}", subject, printable(state ? *state : "error: " + state.error()));
  return state.has_value();
}

std::expected<std::string, std::string> check_cache_directory() {
  const fs::path cache = cache_folder();
  fs::path existing_path = cache;
  for (std::error_code error;
       !fs::exists(existing_path, error) && existing_path.has_relative_path();) {
    existing_path = existing_path.parent_path();
  }
  if (!fs::is_directory(existing_path) || access(existing_path.c_str(), W_OK | X_OK) != 0) {
    return std::unexpected(
        std::format("cannot write {}, as {} is not a writable directory; set SHIP_CACHE",
                    cache.string(), existing_path.string()));
  }
  return std::format("{} ({} MB free)", cache.string(),
                     with_commas(fs::space(existing_path).available / 1'000'000));
}

Strings listed_packages(const std::vector<fs::path>& lists) {
  Strings packages;
  for (const fs::path& list : lists) {
    for (const auto& line : split(read_file(list), "\r\n")) {
      packages.append_range(split(line.substr(0, line.find('#')), " \t"));
    }
  }
  return packages;
}

}  // namespace

int verify_paths(const VerifyCommand& command) {
  for (const fs::path& path : command.paths) {
    if (!fs::exists(path)) {
      throw Error("{}: no such archive or folder", path.string());
    }
  }
  const auto reports = verify_all(command.paths, {!command.only_static, command.evidence});
  if (command.json) {
    std::print("{}", to_json_text(reports));
  }
  bool refused = false;
  for (const Report& report : reports) {
    std::print("{}", command.json ? "" : to_text(report));
    refused |=
        report.count(Status::failed) != 0 || (command.strict && report.count(Status::not_run) != 0);
  }
  return refused ? 1 : 0;
}

int init_project(const fs::path& folder) {
  const fs::path file = folder / "ship.toml";
  if (fs::exists(fs::symlink_status(file))) {
    throw Error("{} exists, and was left alone; remove it first for a new one", file.string());
  }
  if (!fs::exists(folder / "CMakeLists.txt")) {
    throw Error(
        "{} has no CMakeLists.txt; run this in the game's folder, or name it with --project",
        fs::weakly_canonical(folder).string());
  }
  write_file(file, read_file(share_folder() / "templates/ship.toml"));
  std::println("Wrote {}. Every key is optional; `ship release` works with it as it is.",
               printable(file.string()));
  return 0;
}

int doctor(const std::vector<Target>& targets, const std::vector<fs::path>& package_lists,
           bool setup) {
  if (!package_lists.empty()) {
    require_packages(listed_packages(package_lists), setup);
    return 0;
  }
  bool is_ready = print_state("cmake", check_cmake_version());
  is_ready &= print_state("git", check_git_version());
  is_ready &= print_state("cache", check_cache_directory());
  for (const Target& target : targets) {
    const Strings limits = host_limits(target);
    std::println("{}: {}", target.name,
                 limits.empty() ? "the kernel allows every runtime check" : join(limits, "\n  "));
  }
  return is_ready ? 0 : 1;
}

// SHIP_CACHE may name a folder that holds other things too, so only entries are removed.
int clean_cache(bool downloads_too) {
  const fs::path cache = cache_folder();
  int removed = 0;
  for (const CacheEntry& entry : CacheEntry::all()) {
    const fs::path kind = entry.path().parent_path().filename();
    if (downloads_too || kind != "downloads") {
      removed += entry.remove() ? 1 : 0;
    }
  }
  std::println("Removed {} entries from {}{}", removed, printable(cache.string()),
               downloads_too ? "" : "; the downloads stay, unless you add --downloads");
  return 0;
}

int run_hook(const HookCommand& command) {
  if (command.moment == "pack") {
    write_archive(command.folder, command.archive, release_epoch(command.project),
                  Compression::small, command.aids);
    return 0;
  }
  const Project project = load_project(command.project);
  const GameBuild game(project, variant_named(command.variant), command.binary_dir);
  if (command.moment == "configured") {
    finish_configuring(game, command.identity);
  } else {
    bundle_game(game, command.folder);
  }
  return 0;
}

}  // namespace ship
