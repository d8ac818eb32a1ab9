#pragma once

#include <string>
#include <vector>

namespace sound {

enum class Wave { square, pulse, triangle, noise };

// A sound that glides from one pitch to another, and from one loudness to another.
struct Glide {
  Wave wave;
  double seconds;
  double from_hertz;
  double to_hertz;
  double from_level = 1;
  double to_level = 0;
};

struct Effect {
  const char* name;
  std::vector<Glide> glides;  // One after another.
};

std::vector<Effect> effects();
std::string to_wav(const Effect& effect);

}  // namespace sound
