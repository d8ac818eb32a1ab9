#pragma once

#include "level/level.hpp"
#include "sdl/sheet.hpp"
#include "sim/state.hpp"

namespace cliffhop::sdl {

// The images that a level brought or was dressed in.
class LevelArt {
 public:
  LevelArt() = default;  // Draws nothing.
  LevelArt(SDL_Renderer& renderer, const level::Art& art);

  void draw(const Canvas& canvas, const level::Level& level, const sim::State& state,
            double blend) const;

 private:
  std::vector<Sheet> sheets_;
};

}  // namespace cliffhop::sdl
