#include "app/stage.hpp"

#include <utility>

namespace cliffhop::app {
namespace {

int next_serial() {
  static int last = 0;
  return ++last;
}

Music music_for(const sim::World& world) {
  if (world.rules == sim::Rules::classic) {
    return Music::race;
  }
  const bool has_gunfight = std::ranges::any_of(world.entities, [](const sim::Entity& entity) {
    return entity.is<sim::GreenSoldier, sim::BlueSoldier, sim::Alien>();
  });
  return has_gunfight ? Music::battle : Music::explore;
}

}  // namespace

Stage::Stage(Run run)
    : run_(std::move(run)), music_(music_for(run_.world())), serial_(next_serial()) {
  snap_to_player();
}

sim::Events Stage::tick(sim::Input input, CameraMode camera, Vec view_size) {
  const Vec level_size = run_.world().size();
  previous_player_ = run_.state().player.position;
  previous_camera_ = keep_inside(camera_, view_size, level_size);
  sim::Events events = run_.tick(input);
  camera_ = keep_inside(follow(camera, previous_camera_, run_.state().player.position), view_size,
                        level_size);
  if (events.moved_player_at_once()) {
    snap_to_player();
  }
  move_ghost();
  return events;
}

void Stage::start_over() {
  run_.start_over();
  snap_to_player();
  move_ghost();
}

bool Stage::reload_if_changed(const Assets& assets) {
  if (run_.is_replay() || !run_.source().notice_change()) {
    return false;
  }
  OpenLevel level = open_level(assets, run_.source().name);
  if (level.hash != run_.source().hash) {
    ghost_.reset();
  }
  run_.replace_level(std::move(level));
  serial_ = next_serial();
  snap_to_player();
  return true;
}

void Stage::race(const Replay& replay) {
  ghost_ = Ghost::of(run_.world(), replay);
  move_ghost();
}

Vec Stage::player_at(double blend) const {
  return previous_player_ + (run_.state().player.position - previous_player_) * blend;
}

sim::Box Stage::view_at(double blend, Vec view_size) const {
  const Vec centre = previous_camera_ + (camera_ - previous_camera_) * blend;
  return {keep_inside(centre, view_size, run_.world().size()), view_size * 0.5};
}

void Stage::snap_to_player() {
  previous_player_ = previous_camera_ = camera_ = run_.state().player.position;
}

void Stage::move_ghost() {
  const sim::State& state = run_.state();
  if (ghost_ && state.clock_start) {
    ghost_->seek(run_.world(), state.tick - *state.clock_start);
  }
}

}  // namespace cliffhop::app
