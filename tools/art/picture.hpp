#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "level/art.hpp"

namespace art {

using cliffhop::level::Rect;
using cliffhop::sim::Vec;
using Colour = std::uint32_t;  // 0xRRGGBBAA

inline constexpr Colour clear = 0;
inline constexpr Colour ink = 0x1f1633ff;
inline constexpr Colour white = 0xffffffff;

// `part` of the way from one colour to the other.
Colour mix(Colour from, Colour to, double part);

// From 0 up to 1. It looks random, but the same numbers always give the same.
double chance(int a, int b = 0, int c = 0);

// `value` brought into [0, period).
constexpr int wrapped(int value, int period) { return (value % period + period) % period; }

class Picture {
 public:
  Picture(int width, int height, Colour colour = clear);
  int width() const { return width_; }
  int height() const { return height_; }

  // Outside the picture all is clear, and painting does nothing.
  Colour at(int x, int y) const;
  void set(int x, int y, Colour colour);

  // Gives each pixel of `area` the colour that `colour_at(x, y)` returns, unless that is clear.
  template <class ColourAt>
  void paint(Rect area, ColourAt colour_at) {
    for (int y = area.y; y < area.y + area.height; ++y) {
      for (int x = area.x; x < area.x + area.width; ++x) {
        if (const Colour colour = colour_at(x, y); colour != clear) {
          set(x, y, colour);
        }
      }
    }
  }
  template <class ColourAt>
  void paint(ColourAt colour_at) {
    paint({0, 0, width_, height_}, colour_at);
  }

  void fill(Rect area, Colour colour);
  void oval(Vec centre, Vec radii, Colour colour);
  void put(const Picture& other, int left, int top);

  Picture enlarged(int zoom) const;
  Picture outlined(Colour colour = ink) const;

  // With a palette, so the picture may have at most 256 colours.
  std::string to_png() const;

 private:
  int width_;
  int height_;
  std::vector<Colour> pixels_;
};

}  // namespace art
