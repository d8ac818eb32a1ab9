#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <string>

// What the effects and the instruments are both made of.
namespace sound {

inline double sine(double cycles) { return std::sin(cycles * 2 * std::numbers::pi); }

// -1 or 1 at random, the same on every run. One bit a sample also zips well.
class Noise {
 public:
  double next() {
    state_ = state_ * 1664525U + 1013904223U;
    return (state_ >> 31U) != 0 ? 1 : -1;
  }

 private:
  std::uint32_t state_ = 1;
};

inline std::string little_endian(std::size_t value, std::size_t size) {
  std::string bytes;
  for (; bytes.size() < size; value >>= 8U) {
    bytes += static_cast<char>(value);
  }
  return bytes;
}

}  // namespace sound
