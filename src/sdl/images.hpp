#pragma once

#include <span>

#include "level/art.hpp"
#include "sdl/handles.hpp"

namespace cliffhop::sdl {

// Surfaces here have 32 bits to a pixel, and no padding.
Surface blank_surface(int width, int height, Uint32 format = SDL_PIXELFORMAT_ARGB8888);
std::span<Uint32> pixels_of(SDL_Surface& surface);

Surface decode(const level::Image& image);
void save_png(SDL_Surface& surface, const std::string& path);

// Not smoothed when it is scaled: that blurs pixel art, and bleeds a sheet's tiles into each other.
Texture upload(SDL_Renderer& renderer, SDL_Surface& surface);

// Without its alpha, which lets software copy whole rows at once.
Texture upload_opaque(SDL_Renderer& renderer, SDL_Surface& surface);

}  // namespace cliffhop::sdl
