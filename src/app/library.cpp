#include "app/library.hpp"

#include <ranges>
#include <utility>

#include "base/error.hpp"

namespace cliffhop::app {
namespace {

// Notes every file that a level asks for, even one that is not there yet.
class WatchedFiles : public DiskFiles {
 public:
  explicit WatchedFiles(OpenLevel& level) : level_(level) {}

  std::optional<std::string> find(const std::string& path) const override {
    auto found = DiskFiles::find(path);
    const std::string& watched = found ? *found : path;
    if (const auto status = os::status(watched); !status || !status->is_folder) {
      level_.files.try_emplace(watched, status);
    }
    return found;
  }

 private:
  OpenLevel& level_;
};

std::optional<CampaignLevel> campaign_level(const Assets& assets, const std::string& name) {
  const std::vector<CampaignLevel> levels = read_campaign(assets);
  const auto found = std::ranges::find(levels, lower(name), &CampaignLevel::name);
  return found == levels.end() ? std::nullopt : std::optional(*found);
}

// Where `name` leads from the file `from`, spelled so that it is never a campaign level's name.
std::string path_from(const std::string& from, const std::string& name) {
  const std::string path = resolve(from, name);
  return folder_of(path).empty() ? "./" + path : path;
}

}  // namespace

bool OpenLevel::notice_change() {
  bool changed = false;
  for (auto& [path, status] : files) {
    const auto now = os::status(path);
    changed = std::exchange(status, now) != now || changed;
  }
  return changed;
}

OpenLevel open_level(const Assets& assets, const std::string& name_or_path) {
  OpenLevel opened{.name = name_or_path};
  const WatchedFiles disk(opened);
  level::Loaded loaded;
  if (const auto listed = campaign_level(assets, name_or_path)) {
    opened.name = listed->name;
    loaded = level::load(assets, listed->file, assets);
    loaded.level.title = listed->title;
  } else if (auto path = disk.find(name_or_path)) {
    // Any file of a text folder stands for the folder.
    const std::string file_name = lower(name_of(*path));
    if (file_name == "map.txt" || file_name == "metadata.txt" || file_name == "colormap.txt") {
      path = os::real_path(folder_of(*path) + ".");
    } else if (path->find_first_not_of("./\\") == std::string::npos) {
      path = os::real_path(*path);  // Or its title would be ".".
    }
    if (os::status(*path).value_or(os::FileStatus{}).is_folder && !disk.find(*path + "/map.txt")) {
      Place{*path}.fail("the folder has no map.txt. Add one, or name a level's file.");
    }
    opened.name = os::real_path(*path);
    loaded = level::load(disk, *path, assets);
  } else {
    const auto names = campaign(assets) | std::views::join_with(std::string_view(", ")) |
                       std::ranges::to<std::string>();
    Place{name_or_path}.fail("there is no such level. Give a path, or one of: ", names, ".");
  }
  opened.level = std::move(loaded.level);
  opened.warnings = std::move(loaded.warnings);
  opened.hash = sim::hash(opened.level.world);
  return opened;
}

std::string level_named_in(const Assets& assets, const std::string& from, const std::string& name) {
  return campaign_level(assets, name) ? name : path_from(from, name);
}

OpenLevel open_level_of(const Assets& assets, const std::string& path, const Replay& replay) {
  if (replay.level.empty()) {
    return open_level(assets, campaign(assets).at(0));
  }
  const std::string named = level_named_in(assets, path, replay.level);
  const std::string beside = path_from(path, name_of(replay.level));
  if (campaign_level(assets, named) || DiskFiles().find(named)) {
    return open_level(assets, named);
  }
  if (!DiskFiles().find(beside)) {
    Place{path}.fail("its level, ", quote(name_of(replay.level)),
                     ", is not here. Put the level in the replay's folder.");
  }
  return open_level(assets, beside);
}

}  // namespace cliffhop::app
