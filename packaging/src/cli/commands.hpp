#pragma once

#include <vector>

#include "archive/deflater.hpp"
#include "base/files.hpp"
#include "base/target.hpp"
#include "game/identity.hpp"

// The commands that are too small for a folder of their own. Each returns its exit status.
namespace ship {

struct VerifyCommand {
  std::vector<fs::path> paths;
  fs::path evidence;
  bool only_static = false;
  bool json = false;
  bool strict = false;
};
int verify_paths(const VerifyCommand& command);

int init_project(const fs::path& folder);
/// `package_lists` are files that name Debian packages, to check in place of the host.
int doctor(const std::vector<Target>& targets, const std::vector<fs::path>& package_lists,
           bool setup);
int clean_cache(bool downloads_too);

/// A call back from CMake or CPack, on behalf of the game that it is building.
struct HookCommand {
  std::string moment;
  fs::path project;
  std::string variant;
  fs::path binary_dir;
  Identity identity;
  fs::path folder;
  fs::path archive;
  PackingAids aids;
};
int run_hook(const HookCommand& command);

}  // namespace ship
