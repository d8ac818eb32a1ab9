#pragma once

#include <optional>

#include "app/library.hpp"
#include "app/replay.hpp"

namespace cliffhop::app {

// One level being played or watched, tick by tick.
class Run {
 public:
  explicit Run(OpenLevel level, std::optional<Replay> replay = {});

  // A replay supplies its own keys and ignores `input`.
  sim::Events tick(sim::Input input);

  // Back to the first tick, with nothing recorded.
  void start_over();

  // Carries on in an edited version of the level, from the same spot if there is still room.
  void replace_level(OpenLevel level);

  OpenLevel& source() { return source_; }
  const OpenLevel& source() const { return source_; }
  const sim::World& world() const { return source_.level.world; }
  const sim::State& state() const { return state_; }
  bool is_replay() const { return replay_.has_value(); }
  bool is_over() const { return replay_ && playhead_.is_at_end(*replay_); }

  // The first tick whose check or mark did not hold.
  std::optional<sim::Ticks> diverged_at() const { return diverged_at_; }

  // The keys so far; nothing if the level was edited on the way.
  std::optional<Replay> recording() const;

  // Such as "meadow: 812 ticks, finish 00:14:20, best 00:14:20, hash 0123456789abcdef".
  std::string summary() const;

 private:
  bool agrees_with_replay() const;
  void record(sim::Input input);

  OpenLevel source_;
  sim::State state_;
  std::optional<Replay> replay_;
  Playhead playhead_;
  std::optional<sim::Ticks> diverged_at_;
  std::optional<Replay> recording_;  // Of play only, so that watching takes no memory.
};

// "mm:ss", and "mm:ss:cc".
std::string running_time(sim::Ticks ticks);
std::string exact_time(sim::Ticks ticks);

// "tick, x, y, finish", parted by tabs.
std::string trace_line(const sim::State& state);

}  // namespace cliffhop::app
