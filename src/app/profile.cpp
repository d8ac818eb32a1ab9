#include "app/profile.hpp"

#include <utility>

#include "app/run.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/os.hpp"

// Every change locks the folder and reads the file again first, so that two running games lose
// nothing of each other's.
namespace cliffhop::app {
namespace {

constexpr std::string_view save_name = "save.txt";
constexpr std::string_view replay_folder = "replays/";

// Valid in a file's name on every system.
std::string plain_name(std::string_view text) {
  constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789_";
  std::string name = lower(text.substr(0, 40));
  std::ranges::replace_if(name, [&](char c) { return !allowed.contains(c); }, '-');
  return name;
}

}  // namespace

Profile::Profile(std::string folder) : folder_(std::move(folder)) {
  const os::FolderLock lock(folder_);
  remove_drafts(folder_);
  remove_drafts(join(folder_, replay_folder));
  read();
}

const Record* Profile::record(const std::string& layout) const {
  const auto found = save_.records.find({layout});
  return found == save_.records.end() ? nullptr : &found->second;
}

const Record* Profile::earlier_record(const std::string& level, const std::string& layout) const {
  const Record* best = nullptr;
  for (const auto& [course, record] : save_.records) {
    if (record.level == level && course != Course{layout} &&
        (best == nullptr || record.time < best->time)) {
      best = &record;
    }
  }
  return best;
}

// No two best runs share a name, so none is ever replaced.
std::string Profile::replay_path(const Course& course, const Record& record) const {
  return join(folder_, replay_folder, plain_name(stem_of(record.level)), "-",
              plain_name(exact_time(record.time)), "-", course.layout.substr(0, 8), "-r",
              course.rules, ".replay");
}

std::string Profile::best_replay_path(const std::string& layout) const {
  const Record* const best = record(layout);
  if (best == nullptr || folder_.empty()) {
    return "";
  }
  const std::string path = replay_path({layout}, *best);
  return os::status(path) ? path : "";
}

std::optional<Replay> Profile::best_replay(const std::string& layout) const {
  if (const std::string path = best_replay_path(layout); !path.empty()) {
    return parse_replay(path, DiskFiles().read_text(path));
  }
  const auto found = unsaved_replays_.find(layout);
  return found == unsaved_replays_.end() ? std::nullopt : std::optional(found->second.second);
}

void Profile::change_settings(const Settings& before, const Settings& after) {
  const SettingTexts old = to_texts(before);
  for (const auto& [name, value] : to_texts(after)) {
    if (old.at(name) != value) {
      unsaved_settings_[name] = value;
    }
  }
  const os::FolderLock lock(folder_);
  read();
  write();
}

void Profile::record_finish(const std::string& layout, Record run, bool in_campaign,
                            const std::optional<Replay>& replay) {
  const os::FolderLock lock(folder_);
  read();
  if (in_campaign) {
    save_.finished.insert(run.level);
  }
  run.level = trim(printable(run.level));
  if (const Record* const best = record(layout); best == nullptr || run.time < best->time) {
    unsaved_replays_.erase(layout);
    if (replay) {
      unsaved_replays_.try_emplace(layout, run, *replay);
    }
  }
  save_.add({layout}, run);
  write();
}

std::vector<std::string> Profile::take_warnings() { return std::exchange(warnings_, {}); }

void Profile::read() {
  const std::string path = join(folder_, save_name);
  if (folder_.empty() || !os::status(path)) {
    return;
  }
  ReadSave found;
  try {
    found = parse_save(DiskFiles().read(path));
  } catch (const Error& error) {
    return stop_saving(error.what());
  }
  if (found.is_newer) {
    return stop_saving(Place{path}.say("the save is from a newer Cliffhop."));
  }
  if (!found.damaged_line || save_.settings == Settings{}) {
    save_.settings = found.save.settings;
  }
  save_.finished.merge(found.save.finished);
  for (const auto& [course, record] : found.save.records) {
    save_.add(course, record);
  }
  if (found.damaged_line) {
    set_aside(*found.damaged_line);
  }
}

// A copy, not a move: if the disk is full or the game is killed, the file is still where it was.
void Profile::set_aside(int line) {
  const std::string path = join(folder_, save_name);
  const std::string damage = Place{path, line}.say("the save is damaged.");
  std::string aside = path + ".damaged";
  for (int copy = 2; os::status(aside); ++copy) {
    aside = join(path, ".damaged-", copy);
  }
  try {
    write_file(aside, DiskFiles().read(path));
  } catch (const Error& error) {
    return stop_saving(join(damage, " ", error.what()));
  }
  warn(join(damage, " It is kept as ", name_of(aside),
            ", and all that could be read from it is in the new save."));
  write();
}

void Profile::write() {
  for (const auto& [name, value] : unsaved_settings_) {
    set_from_text(save_.settings, name, value);
  }
  if (folder_.empty()) {
    return;
  }
  try {
    // The time first: on a nearly full disk it matters more than its replay.
    write_file(join(folder_, save_name), to_text(save_));
    unsaved_settings_.clear();
    while (!unsaved_replays_.empty()) {
      const auto& [layout, run] = *unsaved_replays_.begin();
      os::make_folder(join(folder_, replay_folder));
      write_file(replay_path({layout}, run.first), to_text(run.second));
      unsaved_replays_.erase(unsaved_replays_.begin());
    }
    last_warning_.clear();
  } catch (const Error& error) {
    warn(join(error.what(), " The game will try again when it next saves."));
  }
}

// The same trouble is told once, not at every step of a slider.
void Profile::warn(const std::string& warning) {
  if (std::exchange(last_warning_, warning) != warning) {
    warnings_.push_back(warning);
  }
}

void Profile::stop_saving(const std::string& reason) {
  warn(reason + " The save is left as it is, and nothing will be saved.");
  folder_.clear();
}

}  // namespace cliffhop::app
