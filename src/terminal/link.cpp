#include "terminal/link.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

namespace cliffhop::terminal {
namespace {

constexpr std::string_view what_are_you = "\x1b[c";
constexpr std::size_t bytes_between_questions = 256;
constexpr std::size_t most_bytes_in_flight = 2048;

// After this long an answer counts as lost, or the picture would stand still for good.
constexpr std::chrono::seconds longest_silence{10};

}  // namespace

void Link::send(std::string_view bytes) {
  unsent_ += bytes;
  sent_ += bytes.size();
  if (has_answered_ && sent_ - asked_up_to_ >= bytes_between_questions) {
    ask();
  }
}

void Link::ask() {
  if (!awaits_answer()) {
    questions_.clear();
    read_up_to_ = asked_up_to_;
  }
  unsent_ += what_are_you;
  asked_up_to_ = sent_;
  questions_.push_back({sent_, Clock::now()});
}

void Link::note_answer() {
  has_answered_ = true;
  if (!questions_.empty()) {
    read_up_to_ = questions_.front().sent_before;
    questions_.pop_front();
  }
}

void Link::flush(int descriptor) {
  if (unsent_.empty()) {
    return;
  }
  // Only for this write: the shell shares the flag.
  const int flags = fcntl(descriptor, F_GETFL);
  fcntl(descriptor, F_SETFL, flags | O_NONBLOCK);
  const ssize_t count = write(descriptor, unsent_.data(), unsent_.size());
  if (count >= 0) {
    unsent_.erase(0, static_cast<std::size_t>(count));
  } else if (errno != EAGAIN && errno != EINTR) {
    unsent_.clear();  // The terminal is gone, as reading from it will tell.
  }
  fcntl(descriptor, F_SETFL, flags);
}

bool Link::awaits_answer() const {
  return has_answered_ && !questions_.empty() &&
         Clock::now() - questions_.back().asked_at < longest_silence;
}

bool Link::is_ready() const {
  return unsent_.empty() && (!awaits_answer() || sent_ - read_up_to_ < most_bytes_in_flight);
}

}  // namespace cliffhop::terminal
