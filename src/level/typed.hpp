#pragma once

#include <string>

namespace cliffhop::level {

// A text folder's own characters, by World::index. Empty for the other formats.
struct Typed {
  std::u32string letters;
  std::string colours;  // Digits and blanks; empty without a colormap.txt.

  bool operator==(const Typed&) const = default;
  bool empty() const { return letters.empty(); }
  char colour(std::size_t cell) const { return colours.empty() ? ' ' : colours[cell]; }
};

}  // namespace cliffhop::level
