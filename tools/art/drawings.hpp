#pragma once

#include <array>
#include <map>
#include <string_view>

#include "picture.hpp"

namespace art {

// What the digits 0 to 9 stand for, so that one drawing serves several themes or skins.
using Swatches = std::array<Colour, 10>;

// The pictures that the text files beside this one draw in letters, a letter to a pixel.
class Drawings {
 public:
  explicit Drawings(const std::string& folder);

  int frames(std::string_view name) const;
  Picture get(std::string_view name, int frame = 0, const Swatches& swatches = {}) const;

 private:
  struct Drawing {
    bool outlined = false;
    std::vector<std::vector<std::string>> frames;
  };

  void read(const std::string& path);
  const Drawing& find(std::string_view name) const;

  std::map<char, Colour> palette_;
  std::map<std::string, Drawing, std::less<>> drawings_;
};

}  // namespace art
