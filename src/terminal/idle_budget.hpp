#pragma once

#include <chrono>
#include <cstddef>

namespace cliffhop::terminal {

// Spaces the frames out once the player has stood still for a while, so that a game left running
// sends under 1 KB a second however much else is moving.
class IdleBudget {
 public:
  using Time = std::chrono::steady_clock::time_point;

  void note_activity(Time now) { idle_from_ = now + std::chrono::seconds(2); }
  void note_frame(Time now, std::size_t bytes) {
    next_frame_ = now + time_a_byte * static_cast<int>(bytes);
  }
  bool allows_frame(Time now) const { return now < idle_from_ || now >= next_frame_; }

 private:
  static constexpr std::chrono::microseconds time_a_byte{1100};

  Time idle_from_;
  Time next_frame_;
};

}  // namespace cliffhop::terminal
