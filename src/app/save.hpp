#pragma once

#include "app/campaign.hpp"
#include "app/settings.hpp"

// What save.txt holds, and its text form, which docs/playing.md describes.
namespace cliffhop::app {

// What a time is comparable within.
struct Course {
  std::string layout;  // The level's hash.
  int rules = sim::rules_version;
  auto operator<=>(const Course&) const = default;
};

struct Record {
  sim::Ticks time = 0;
  int score = 0;  // The highest, which may be of another run.
  std::string level;
  bool operator==(const Record&) const = default;
};

struct Save {
  Settings settings;
  LevelNames finished;
  std::map<Course, Record> records;

  bool operator==(const Save&) const = default;

  // Keeps the better time and the better score.
  void add(const Course& course, const Record& record);
};

struct ReadSave {
  Save save;  // Of a damaged file, every line that could be read.
  bool is_newer = false;
  std::optional<int> damaged_line;
};

ReadSave parse_save(std::string_view text);
std::string to_text(const Save& save);

}  // namespace cliffhop::app
