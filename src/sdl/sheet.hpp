#pragma once

#include "level/stamps.hpp"
#include "sdl/canvas.hpp"

namespace cliffhop::sdl {

// One of a level's images. Software copies far faster than it blends, so there a stamp is parted
// into its opaque core and the rim around that.
class Sheet {
 public:
  Sheet(SDL_Renderer& renderer, const level::Image& image);
  void draw(const Canvas& canvas, const level::Stamp& stamp) const;

 private:
  level::Rect core_of(const level::Rect& part) const;

  Texture texture_;
  Texture opaque_;  // The same with no alpha, if it is worth having.
  int blocks_across_ = 0;
  std::vector<std::uint8_t> has_holes_;  // For each square block of pixels.
};

}  // namespace cliffhop::sdl
