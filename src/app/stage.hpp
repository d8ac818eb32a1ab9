#pragma once

#include "app/camera.hpp"
#include "app/effects.hpp"
#include "app/ghost.hpp"
#include "app/run.hpp"

namespace cliffhop::app {

// A run as it is shown: with a camera, a ghost, and positions between ticks.
class Stage {
 public:
  explicit Stage(Run run);

  sim::Events tick(sim::Input input, CameraMode camera, Vec view_size);
  void start_over();

  // Loads the level again if its files have changed. Throws if it no longer loads.
  bool reload_if_changed(const Assets& assets);

  void race(const Replay& replay);
  const std::optional<Ghost>& ghost() const { return ghost_; }

  const Run& run() const { return run_; }
  Music music() const { return music_; }

  // Differs for every level that was ever put on a stage.
  int serial() const { return serial_; }

  Vec player_at(double blend) const;
  sim::Box view_at(double blend, Vec view_size) const;

 private:
  void snap_to_player();
  void move_ghost();

  Run run_;
  std::optional<Ghost> ghost_;
  Music music_;
  int serial_;
  Vec camera_;
  Vec previous_camera_;
  Vec previous_player_;
};

}  // namespace cliffhop::app
