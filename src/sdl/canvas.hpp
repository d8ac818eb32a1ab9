#pragma once

#include "level/art.hpp"
#include "sdl/handles.hpp"

namespace cliffhop::sdl {

using level::Colour;
using sim::Box;
using sim::Vec;

// A renderer seen through a camera.
struct Canvas {
  SDL_Renderer* renderer;
  Box view;
  Vec corner;  // In the window's pixels, whole, so that everything scrolls in step.
  Vec scale;   // Pixels to a unit.

  // Shows `view` in the pixels of `frame`.
  static Canvas over(SDL_Renderer& renderer, const Box& view, const SDL_Rect& frame);

  // Edges are rounded rather than sizes, which leaves no seams between tiles.
  SDL_Rect to_pixels(const Box& box) const;

  // Does nothing for what is out of view.
  void copy(SDL_Texture& texture, const level::Rect& source, const Box& box, bool flip_x = false,
            bool flip_y = false, double degrees = 0) const;
  void fill(const Box& box, Colour colour) const;
  void outline(const Box& box, Colour colour) const;
};

// Multiplies what is next copied from the texture.
void tint(SDL_Texture& texture, Colour colour);

bool is_software(SDL_Renderer& renderer);

}  // namespace cliffhop::sdl
