#pragma once

#include <chrono>
#include <deque>
#include <string>

namespace cliffhop::terminal {

// What is on its way to the terminal. SSH would buffer minutes of frames on a slow line, so every
// so often the terminal is asked a question, whose answer shows how far it has read.
class Link {
 public:
  using Clock = std::chrono::steady_clock;

  void send(std::string_view bytes);
  void ask();
  void note_answer();

  // Writes as much as the descriptor takes at once.
  void flush(int descriptor);
  bool has_unsent() const { return !unsent_.empty(); }
  bool has_answered() const { return has_answered_; }
  bool awaits_answer() const;
  bool is_ready() const;

 private:
  struct Question {
    std::size_t sent_before = 0;
    Clock::time_point asked_at;
  };

  std::string unsent_;
  std::size_t sent_ = 0;
  std::size_t asked_up_to_ = 0;
  std::size_t read_up_to_ = 0;
  std::deque<Question> questions_;
  bool has_answered_ = false;
};

}  // namespace cliffhop::terminal
