#pragma once

#include "sdl/lettering.hpp"
#include "sdl/sprites.hpp"

namespace cliffhop::sdl {

namespace colours {
inline constexpr Colour ink{31, 22, 51};
inline constexpr Colour panel{43, 35, 74};
inline constexpr Colour well{33, 26, 58};
inline constexpr Colour rim{94, 82, 148};
inline constexpr Colour cream{255, 244, 222};
inline constexpr Colour soft{188, 180, 222};
inline constexpr Colour faint{128, 119, 171};
inline constexpr Colour gold{255, 213, 82};
inline constexpr Colour orange{255, 138, 61};
inline constexpr Colour green{99, 199, 77};
}  // namespace colours

enum class Align { left, centre, right };

struct TextStyle {
  double size = 24;
  Colour colour = colours::cream;
  Align align = Align::left;
  double widest = 1200;
  bool wraps = false;
  bool outlined = false;
};

// What menus and the display are drawn with. It has a camera of its own, which always shows
// 1280 x 720 units and never moves.
struct Interface {
  Canvas canvas;
  Lettering& lettering;
  const Sprites& sprites;

  Vec measure(const std::string& words, const TextStyle& style) const;

  // `at` is halfway down the text.
  void write(const std::string& words, Vec at, const TextStyle& style) const;

  // A box with its corners cut by a pixel, and the same with a rim and a shadow.
  void plate(const Box& box, Colour colour) const;
  void panel(const Box& box) const;

  // A picture about `height` pixels high, with as near to `pixel` units to each as is whole.
  void icon(const Sprite& sprite, Vec centre, double pixel, int height = 12) const;
};

}  // namespace cliffhop::sdl
