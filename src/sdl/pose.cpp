#include "sdl/pose.hpp"

#include <array>
#include <cmath>

namespace cliffhop::sdl {
namespace {

// A foot's way round as it runs: planted and sliding back, then lifted and swung forward.
constexpr std::array<sim::Vec, 8> stride{
    {{4, -2}, {2, -2}, {-1, -2}, {-4, -2}, {-5, -4}, {-2, -4}, {2, -4}, {5, -4}}};

std::size_t step_at(double distance, double step, std::size_t count) {
  const auto steps = static_cast<std::int64_t>(std::floor(distance / step));
  return static_cast<std::size_t>(steps) % count;  // A power of two, so negatives wrap too.
}

}  // namespace

Pose pose_of(const sim::Player& player, sim::Ticks tick) {
  Pose pose{.body = {0, -9}, .back_foot = {-3, -2}, .front_foot = {3, -2}};
  const bool in_air = !player.grounded && tick > 0;  // Nobody is grounded before the first tick.
  if (player.climbing) {
    const bool leads = step_at(player.position.y, 24, 2) == 0;
    (leads ? pose.front_foot : pose.back_foot).y -= 3;
    pose.body.x = leads ? -1 : 0;
    pose.gaze = {-1, -1};
  } else if (in_air && player.velocity.y < -2) {
    pose = {.body = {0, -10}, .back_foot = {-3, -3}, .front_foot = {4, -4}, .gaze = {0, -1}};
  } else if (in_air) {
    pose = {.body = {0, -9}, .back_foot = {-5, -4}, .front_foot = {5, -2}};
    pose.gaze.y = player.velocity.y > 6 ? 1 : 0;
  } else if (std::abs(player.velocity.x) > 0.5) {
    const std::size_t step =
        step_at(player.faces_left ? -player.position.x : player.position.x, 18, stride.size());
    pose.front_foot = stride.at(step);
    pose.back_foot = stride.at((step + stride.size() / 2) % stride.size());
    pose.body = {1, step % 4 < 2 ? -9.0 : -10.0};
  } else {
    pose.body.y += tick / 28 % 2;
    pose.blinks = tick % 170 >= 164;
  }
  if (player.aims_up) {
    pose.gaze = {-1, -2};
  }
  pose.body.x -= player.recoil > 6 && !player.aims_up ? 1 : 0;
  return pose;
}

}  // namespace cliffhop::sdl
