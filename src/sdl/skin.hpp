#pragma once

#include "sdl/canvas.hpp"
#include "sdl/pose.hpp"

namespace cliffhop::sdl {

// A sheet of the player's parts, in Teeworlds' layout.
class Skin {
 public:
  Skin(SDL_Renderer& renderer, const level::Image& image);

  // Whether it is made of pixels as large as those of the game's own art.
  bool is_pixel_art() const { return is_pixel_art_; }

  // One that is not opaque has no outline, which would show through it.
  void draw(const Canvas& canvas, const Pose& pose, Vec ground, bool faces_left,
            Colour colour = {}) const;

 private:
  Texture body_;
  Texture limbs_;
  bool is_pixel_art_ = false;
};

}  // namespace cliffhop::sdl
