#pragma once

#include <map>

#include "app/campaign.hpp"
#include "app/replay.hpp"
#include "base/os.hpp"
#include "level/level.hpp"

// Finds levels by name or path: the campaign's in the game's data, and others on disk.
namespace cliffhop::app {

struct OpenLevel {
  std::string name;  // Opens it again.
  level::Level level;
  std::vector<std::string> warnings;
  std::string hash;
  std::map<std::string, std::optional<os::FileStatus>> files;  // On disk, as they were when read.

  // Whether a file has changed since it was read, or since the last call.
  bool notice_change();
};

OpenLevel open_level(const Assets& assets, const std::string& name_or_path);

// The level that `name` stands for in the file `from`: a campaign level, or a path from there.
std::string level_named_in(const Assets& assets, const std::string& from, const std::string& name);

// The level of the replay that was read from `path`: where it says, or else beside it.
OpenLevel open_level_of(const Assets& assets, const std::string& path, const Replay& replay);

}  // namespace cliffhop::app
