#pragma once

#include "app/replay.hpp"

namespace cliffhop::app {

// An earlier run, played beside the present one and kept level with its clock.
class Ghost {
 public:
  // Of the replay's fastest finish; nothing if it has none in this world.
  static std::optional<Ghost> of(const sim::World& world, Replay replay);

  sim::Ticks time() const { return time_; }

  // Goes to where it was when its clock showed `elapsed`, and waits at the finish.
  void seek(const sim::World& world, sim::Ticks elapsed);

  sim::Player at(double blend) const;

 private:
  struct Moment {
    sim::State state;
    Playhead playhead;
  };

  Replay replay_;
  sim::Ticks time_ = 0;
  Moment start_;  // As its clock started.
  Moment now_;
  sim::Vec previous_;
};

}  // namespace cliffhop::app
