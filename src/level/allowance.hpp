#pragma once

#include <cstdint>

#include "base/error.hpp"

namespace cliffhop::level {

// Something of which a level may use only so much.
class Allowance {
 public:
  Allowance(std::int64_t limit, std::string_view what) : limit_(limit), what_(what) {}

  // `where` is a Place or a Node.
  void spend(const auto& where, std::int64_t amount) {
    if (amount > limit_ - spent_) {
      where.fail("the level is over the limit of ", limit_, " ", what_, ". Make it smaller.");
    }
    spent_ += amount;
  }
  void give_back(std::int64_t amount) { spent_ -= amount; }

 private:
  std::int64_t limit_;
  std::string_view what_;
  std::int64_t spent_ = 0;
};

}  // namespace cliffhop::level
