#pragma once

#include <cstdint>
#include <string>

namespace cliffhop {

// 64-bit FNV-1a over whole values. Saves and replays hold these, so it must never change.
class Hash {
 public:
  void add(std::uint64_t value) {
    value_ = (value_ ^ value) * 0x100000001b3U;
    value_ ^= value_ >> 32U;  // Multiplying alone never carries high bits down.
  }

  std::string hex() const {
    std::string digits;
    for (int shift = 60; shift >= 0; shift -= 4) {
      digits += "0123456789abcdef"[(value_ >> shift) & 15U];
    }
    return digits;
  }

 private:
  std::uint64_t value_ = 0xcbf29ce484222325U;
};

}  // namespace cliffhop
