#include <cmath>

#include "sim/behaviours.hpp"

namespace cliffhop::sim {

namespace {

// Like a sine of period 1, but made of parabolas, which every target computes alike.
double wingbeat(double part) {
  const double from_middle = 2 * part - 1;
  return 4 * from_middle * (1 - std::abs(from_middle));
}

}  // namespace

// Flies to and fro about its home, rising and dipping.
void act(const Bat& /*kind*/, Actor& actor, Turn& turn) {
  constexpr double speed = 3;
  constexpr double range = 3 * tile_size;
  constexpr double dip = 32;
  constexpr Ticks period = 80;
  if (!actor.is_present()) {
    return;
  }
  const double height = actor.home.y + dip * wingbeat(1.0 * (actor.age % period) / period);
  const Vec velocity{actor.faces_left ? -speed : speed,
                     std::clamp(height - actor.box.centre.y, -speed, speed)};
  const bool meets_wall = turn.terrain.slide(actor.box, velocity, Footing::flies).x == 0;
  const double strayed = actor.box.centre.x - actor.home.x;
  if (meets_wall || (actor.faces_left ? -strayed : strayed) >= range) {
    actor.faces_left = !actor.faces_left;
  }
  if (turn.touches(actor.box)) {
    turn.hurt_player();
  }
}

}  // namespace cliffhop::sim
