#include "app/run.hpp"

#include <array>
#include <cstdio>

#include "base/error.hpp"

namespace cliffhop::app {
namespace {

constexpr sim::Ticks ticks_between_checks = 5 * sim::ticks_per_second;

std::string two_digits(int number) { return join(number < 10 ? "0" : "", number); }

}  // namespace

Run::Run(OpenLevel level, std::optional<Replay> replay)
    : source_(std::move(level)), replay_(std::move(replay)) {
  start_over();
  if (!replay_) {
    return;
  }
  if (replay_->rules != sim::rules_version) {
    source_.warnings.push_back(join("the replay was made under rules ", replay_->rules,
                                    ", and these are ", sim::rules_version, "; it may go astray."));
  } else if (!replay_->level_hash.empty() && replay_->level_hash != source_.hash) {
    source_.warnings.emplace_back("the replay was made on another layout; it may go astray.");
  } else {
    return;
  }
  replay_->checks.clear();
  replay_->marks.clear();
}

void Run::start_over() {
  state_ = sim::first_state(world());
  playhead_ = {};
  if (!replay_) {
    recording_ = Replay{.level = source_.name, .level_hash = source_.hash};
  }
}

sim::Events Run::tick(sim::Input input) {
  if (replay_) {
    input = playhead_.next(*replay_);
  }
  sim::Events events = sim::tick(world(), state_, input);
  if (replay_ && !diverged_at_ && !agrees_with_replay()) {
    diverged_at_ = state_.tick;
  }
  if (recording_ && state_.tick <= longest_replay) {
    record(input);
  }
  return events;
}

bool Run::agrees_with_replay() const {
  const auto check = replay_->checks.find(state_.tick);
  if (check != replay_->checks.end() && check->second != sim::hash(state_)) {
    return false;
  }
  const std::string_view marks = replay_->marks;
  const std::size_t at = static_cast<std::size_t>(state_.tick - 1) * digits_a_mark;
  return at >= marks.size() || sim::hash(state_).ends_with(marks.substr(at, digits_a_mark));
}

void Run::record(sim::Input input) {
  const std::string hash = sim::hash(state_);
  recording_->append(input, 1);
  recording_->marks += hash.substr(hash.size() - digits_a_mark);
  if (state_.tick % ticks_between_checks == 0) {
    recording_->checks[state_.tick] = hash;
  }
}

void Run::replace_level(OpenLevel level) {
  const bool same_layout = level.hash == source_.hash;
  source_ = std::move(level);
  if (same_layout) {
    return;
  }
  state_ = sim::carried_into(world(), state_);
  recording_.reset();
}

std::optional<Replay> Run::recording() const {
  if (replay_) {
    Run again(source_);
    for (Playhead playhead; again.state_.tick < state_.tick;) {
      again.tick(playhead.next(*replay_));
    }
    return again.recording();
  }
  if (!recording_ || recording_->holds.empty()) {
    return std::nullopt;
  }
  Replay replay = *recording_;
  if (state_.tick <= longest_replay) {
    replay.checks[state_.tick] = sim::hash(state_);
  }
  return replay;
}

std::string Run::summary() const {
  const auto time = [](std::optional<sim::Ticks> ticks) {
    return ticks ? exact_time(*ticks) : "none";
  };
  return join(printable(source_.level.title), ": ", state_.tick, " ticks, finish ",
              time(state_.finish), ", best ", time(state_.best), ", hash ", sim::hash(state_));
}

std::string running_time(sim::Ticks ticks) {
  const int seconds = ticks / sim::ticks_per_second;
  return join(two_digits(seconds / 60), ":", two_digits(seconds % 60));
}

std::string exact_time(sim::Ticks ticks) {
  return join(running_time(ticks), ":",
              two_digits(ticks % sim::ticks_per_second * 100 / sim::ticks_per_second));
}

std::string trace_line(const sim::State& state) {
  // The program never leaves the C locale, so the decimal mark is a point.
  std::array<char, 96> line{};
  std::snprintf(line.data(), line.size(), "%d\t%.6f\t%.6f\t%d\n", state.tick,
                state.player.position.x, state.player.position.y, state.finish.value_or(-1));
  return line.data();
}

}  // namespace cliffhop::app
