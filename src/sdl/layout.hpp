#pragma once

#include <SDL.h>

#include "sim/geometry.hpp"

namespace cliffhop::sdl {

// The view, in units. It is the same in every window, so that nobody sees farther than another.
inline constexpr int default_width = 1280;
inline constexpr int default_height = 720;
inline constexpr sim::Vec view_size{default_width, default_height};

// Units to a pixel of the game's own art.
inline constexpr int art_pixel = 4;

// The middle part of a window that shows the view; the rest is black. It is the largest that
// enlarges art with tiles of `cell` pixels by a whole number, and if it can the game's own art too.
// Tiles of 64 pixels and more are not taken for pixel art.
SDL_Rect letterbox(int width, int height, int cell);

}  // namespace cliffhop::sdl
