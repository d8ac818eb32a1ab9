#pragma once

#include <cstddef>
#include <string>
#include <vector>

// A menu as a plain value. A front end draws it, and decides nothing.
namespace cliffhop::app {

enum class Screen {
  title,
  levels,
  options,
  keys,
  buttons,
  credits,
  pause,
  results,
  replay,  // The result of a replay that was dropped on the window.
  ending,
  alert,  // Something that the player must read, such as a damaged save.
};

enum class Medal { none, bronze, silver, gold };

enum class RowKind {
  action,   // Only a label.
  choice,   // Left and right step through values.
  toggle,   // Its value is "On" or "Off", and its fraction 1 or 0.
  slider,   // Its value is such as "70%".
  level,    // Its value is the best time, if there is one.
  binding,  // Its value names the keys or buttons.
};

// What a row stands for.
enum class Item {
  play,
  level,
  resume,
  retry,
  next,
  watch,
  race,
  levels,
  options,
  keys,
  buttons,
  credits,
  title,
  back,
  quit,
  camera,
  skin,
  ghost,
  music_volume,
  effects_volume,
  full_screen,
  frame_limit,
  binding,
  defaults,
};

struct Row {
  Item item = Item::back;
  std::string label;
  RowKind kind = RowKind::action;
  std::string value;
  double fraction = 0;
  Medal medal = Medal::none;
  bool locked = false;
  std::string detail;  // A sentence or two, to show while the row is selected.

  bool operator==(const Row&) const = default;
  bool has_steps() const { return kind == RowKind::choice || kind == RowKind::slider; }
};

// A line of a table that cannot be selected, such as "Time", "00:14:20".
struct Fact {
  std::string label;
  std::string value;
  bool operator==(const Fact&) const = default;
};

// In order from the top. An empty part is not shown.
struct Menu {
  Screen screen = Screen::title;
  std::string title;
  std::string subtitle;
  Medal medal = Medal::none;
  std::vector<std::string> text;  // Paragraphs, to be wrapped.
  std::vector<Fact> facts;
  std::vector<Row> rows;  // Never empty.
  std::size_t selected = 0;
  bool awaits_control = false;  // The selected binding takes the next key or button.
  std::string hint;             // Which keys do what.
  bool operator==(const Menu&) const = default;
};

enum class MenuCommand { up, down, left, right, confirm, back };

}  // namespace cliffhop::app
