#pragma once

#include <algorithm>

#include "sim/tick.hpp"

namespace cliffhop::app {

// Turns the time between frames into whole ticks, whatever the display's rate.
class Pacer {
 public:
  // After a longer stall the game resumes where it was, rather than racing to catch up.
  static constexpr int most_ticks_a_frame = 5;

  int ticks_due(double seconds) {
    owed_ = std::min<double>(owed_ + seconds * sim::ticks_per_second, most_ticks_a_frame);
    const auto ticks = static_cast<int>(owed_);
    owed_ -= ticks;
    return ticks;
  }

  // How far the present is from the last tick to the next, from 0 to 1.
  double blend() const { return owed_; }

 private:
  double owed_ = 0;
};

}  // namespace cliffhop::app
