#pragma once

#include "sdl/handles.hpp"

namespace cliffhop::sdl {

// A target with one pixel for each of the art's. Software draws into this and enlarges it once,
// which touches each of the window's pixels only to copy it.
class Enlarger {
 public:
  explicit Enlarger(SDL_Renderer& renderer);

  // Sends drawing to the small target, and returns all of that.
  SDL_Rect begin() const;

  // Sends drawing back to the window, and fills `frame` with what was drawn.
  void finish(const SDL_Rect& frame);

 private:
  Texture target_of(int width) const;

  SDL_Renderer& renderer_;
  Texture small_;
  Texture wide_;  // As high as `small_`, and as wide as the frame.
  int width_ = 0;
};

}  // namespace cliffhop::sdl
