#pragma once

#include "app/save.hpp"

namespace cliffhop::app {

// The player's progress, options and best runs, kept in a folder. Trouble with the files never
// stops play: it becomes a warning.
class Profile {
 public:
  // A profile that is never saved.
  Profile() = default;

  // `folder` exists, and ends in a slash.
  explicit Profile(std::string folder);

  const Settings& settings() const { return save_.settings; }
  const LevelNames& finished() const { return save_.finished; }

  // Under the present rules; null if there is none.
  const Record* record(const std::string& layout) const;

  // The best that `level` has on another layout or under other rules; null if there is none.
  const Record* earlier_record(const std::string& level, const std::string& layout) const;

  // The best run, if its file is still there. Throws if that is damaged.
  std::optional<Replay> best_replay(const std::string& layout) const;

  // Where the best run is saved; empty if it is not.
  std::string best_replay_path(const std::string& layout) const;

  // Saves only what differs, so that another running game's changes stay.
  void change_settings(const Settings& before, const Settings& after);

  // `in_campaign` counts the level as finished. The replay is kept if the time is the best.
  void record_finish(const std::string& layout, Record run, bool in_campaign,
                     const std::optional<Replay>& replay);

  std::vector<std::string> take_warnings();

 private:
  std::string replay_path(const Course& course, const Record& record) const;
  void read();
  void set_aside(int line);
  void write();
  void warn(const std::string& warning);
  void stop_saving(const std::string& reason);

  std::string folder_;  // Empty when nothing is saved.
  Save save_;
  SettingTexts unsaved_settings_;
  std::map<std::string, std::pair<Record, Replay>> unsaved_replays_;  // By layout.
  std::vector<std::string> warnings_;
  std::string last_warning_;
};

}  // namespace cliffhop::app
