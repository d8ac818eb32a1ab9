#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cliffhop::terminal {

// The eight colours that every colour terminal has, in its order.
enum class Hue : std::uint8_t { black, red, green, yellow, blue, magenta, cyan, white };

struct Ink {
  Hue hue = Hue::white;
  bool bright = false;
  bool inverse = false;
  bool operator==(const Ink&) const = default;
};

constexpr Ink bright(Hue hue) { return {hue, true}; }

struct Cell {
  char32_t glyph = U' ';
  Ink ink;
  bool operator==(const Cell&) const = default;
};

// A column and a row, from the top left.
struct Spot {
  int x = 0;
  int y = 0;
};

// What a terminal can show.
struct Format {
  int width = 80;
  int height = 24;
  bool unicode = false;
  bool operator==(const Format&) const = default;
};

// One frame. It holds no control character, so nothing drawn on it can command a terminal.
class Canvas {
 public:
  explicit Canvas(Format format = {});
  bool operator==(const Canvas&) const = default;

  int width() const { return format_.width; }
  int height() const { return format_.height; }
  const Format& format() const { return format_; }
  bool contains(Spot spot) const;
  const Cell& at(Spot spot) const { return cells_[index(spot)]; }

  // What falls outside is cut off.
  void put(Spot spot, char32_t glyph, Ink ink);
  void write(Spot spot, std::u32string_view text, Ink ink);

  std::u32string_view choose(std::u32string_view fancy, std::u32string_view ascii) const {
    return format_.unicode ? fancy : ascii;
  }

 private:
  std::size_t index(Spot spot) const;

  Format format_;
  std::vector<Cell> cells_;
};

inline int width_of(std::u32string_view text) { return static_cast<int>(text.size()); }

// Breaks at spaces, and inside a word only if it is wider than a line.
std::vector<std::u32string> wrap(std::u32string_view text, int width);

}  // namespace cliffhop::terminal
