#pragma once

#include "base/files.hpp"
#include "level/things.hpp"
#include "sdl/canvas.hpp"

namespace cliffhop::sdl {

using level::Thing;

// One picture of the sheet of things, and how it is shown.
struct Sprite {
  Thing thing;
  int frame = 0;
  bool faces_left = false;
  bool flashes = false;
  Colour colour;
};

// The game's own pictures of all that is not ground or player.
class Sprites {
 public:
  Sprites(SDL_Renderer& renderer, const FileSource& assets);

  // Stands it on `foot`, with `pixel` units to each of its pixels.
  void draw(const Canvas& canvas, const Sprite& sprite, Vec foot, double pixel = 4) const;

  // Fills `box`, which is at most a tile, from the top left of a picture one tile in size.
  void draw_tile(const Canvas& canvas, const Sprite& sprite, const Box& box) const;

  // Points the gun along `way`, held at `grip`.
  void draw_gun(const Canvas& canvas, Vec grip, Vec way, bool faces_left, bool fires) const;

 private:
  SDL_Texture& sheet_for(const Sprite& sprite) const;

  Texture plain_;
  Texture red_;
  std::vector<level::Rect> used_;  // Of each cell; blending its empty part would cost as much.
};

// Which of `count` frames shows at `tick`, when each lasts `ticks`.
constexpr int frame_at(int tick, int ticks, int count) { return tick / ticks % count; }

}  // namespace cliffhop::sdl
