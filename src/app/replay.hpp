#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/tick.hpp"

namespace cliffhop::app {

inline constexpr sim::Ticks longest_replay = 24 * 60 * 60 * sim::ticks_per_second;

// The keys of a run. docs/playing.md describes its text form.
struct Replay {
  struct Hold {
    sim::Ticks ticks = 0;
    sim::Input input;
    bool operator==(const Hold&) const = default;
  };

  int rules = sim::rules_version;
  std::string level;
  std::string level_hash;
  std::map<sim::Ticks, std::string> checks;  // The state's hash after that tick.
  std::string marks;  // The last two digits of that hash for every tick from the first, if known.
  std::vector<Hold> holds;

  bool operator==(const Replay&) const = default;
  void append(sim::Input input, sim::Ticks ticks);
};

// `replay` and then a moment with no keys, so that its last frame is not one in mid-stride.
Replay with_rest(Replay replay, sim::Ticks ticks);

// A place in a replay's keys.
class Playhead {
 public:
  bool is_at_end(const Replay& replay) const { return hold_ == replay.holds.size(); }
  sim::Input next(const Replay& replay);
  bool operator==(const Playhead&) const = default;

 private:
  std::size_t hold_ = 0;
  sim::Ticks ticks_held_ = 0;
};

inline constexpr std::size_t digits_a_mark = 2;

// Sixteen hexadecimal digits, in lower case.
bool is_hash(std::string_view text);

Replay parse_replay(std::string_view path, std::string_view text);
std::string to_text(const Replay& replay);

}  // namespace cliffhop::app
