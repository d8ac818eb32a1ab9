#pragma once

#include "base/files.hpp"
#include "sdl/canvas.hpp"

namespace cliffhop::sdl {

// A theme's sky and distant scenery, which scroll more slowly than the level.
class Backdrop {
 public:
  Backdrop(SDL_Renderer& renderer, const FileSource& assets, level::Theme theme);

  // Covers all of `frame`. `climbed` is how far the view is above the level's bottom.
  void draw(SDL_Renderer& renderer, const SDL_Rect& frame, double view_left, double climbed,
            double ticks) const;

 private:
  // Rows of a layer that are all opaque, and so are copied without blending, or that are not.
  struct Band {
    int layer = 0;
    int top = 0;
    int height = 0;
    bool is_opaque = false;
  };

  Texture texture_;
  Texture opaque_;
  std::vector<Band> bands_;
};

}  // namespace cliffhop::sdl
