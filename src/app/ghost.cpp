#include "app/ghost.hpp"

namespace cliffhop::app {

std::optional<Ghost> Ghost::of(const sim::World& world, Replay replay) {
  Ghost ghost;
  Moment now{sim::first_state(world), {}};
  ghost.start_ = now;
  std::optional<sim::Ticks> started;
  while (!now.playhead.is_at_end(replay)) {
    const sim::Events events = sim::tick(world, now.state, now.playhead.next(replay));
    if (events.has(sim::Effect::finish) && now.state.finish &&
        (!started || *now.state.finish < ghost.time_)) {
      ghost.time_ = *now.state.finish;
      started = now.state.tick - ghost.time_;
    }
  }
  if (!started) {
    return std::nullopt;
  }
  while (ghost.start_.state.tick < *started) {
    sim::tick(world, ghost.start_.state, ghost.start_.playhead.next(replay));
  }
  ghost.replay_ = std::move(replay);
  ghost.now_ = ghost.start_;
  ghost.previous_ = ghost.now_.state.player.position;
  return ghost;
}

void Ghost::seek(const sim::World& world, sim::Ticks elapsed) {
  const sim::Ticks wanted = start_.state.tick + std::min(elapsed, time_);
  if (now_.state.tick > wanted) {
    now_ = start_;
  }
  const sim::Vec& position = now_.state.player.position;
  previous_ = position;
  while (now_.state.tick < wanted) {
    previous_ = position;
    if (sim::tick(world, now_.state, now_.playhead.next(replay_)).moved_player_at_once()) {
      previous_ = position;
    }
  }
}

sim::Player Ghost::at(double blend) const {
  sim::Player player = now_.state.player;
  player.position = previous_ + (player.position - previous_) * blend;
  return player;
}

}  // namespace cliffhop::app
