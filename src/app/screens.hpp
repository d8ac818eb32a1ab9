#pragma once

#include <functional>

#include "app/library.hpp"
#include "app/profile.hpp"

// What each screen says. These only read; game_menus.cpp acts on the rows.
namespace cliffhop::app {

// Names a key as the player's layout does, or gives nothing to have the American name.
using KeyNames = std::function<std::string(Key)>;

// A finished level.
struct Result {
  std::string title;
  std::string layout;
  sim::Ticks time = 0;
  int score = 0;
  std::optional<Record> previous;
  std::optional<sim::Ticks> par;
  std::optional<Replay> replay;
  std::string next_level;
  bool ends_campaign = false;

  Medal medal() const { return par ? medal_for(time, *par) : Medal::none; }
};

// A replay from a file, with its level.
struct SharedRun {
  std::string file_name;
  OpenLevel level;
  Replay replay;
  std::optional<sim::Ticks> time;
  std::vector<std::string> warnings;
};

struct MenuSources {
  const Campaign& campaign;
  const Profile& profile;
  const Settings& settings;
  const KeyNames& key_names;
  const std::optional<Result>& result;
  const std::optional<SharedRun>& shared;
  const std::vector<std::string>& alerts;
  std::string level_title;
  bool is_replay;
  bool has_window;
  bool uses_gamepad;
  bool awaits_control;
};

Menu build_menu(Screen screen, std::size_t selected, const MenuSources& from);

// Such as "Left or A".
std::string name_controls(std::span<const Control> controls, const KeyNames& key_names);

}  // namespace cliffhop::app
