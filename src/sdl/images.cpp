#include "sdl/images.hpp"

#include <SDL_image.h>

#include "base/files.hpp"

namespace cliffhop::sdl {

Surface blank_surface(int width, int height, Uint32 format) {
  return Surface(made(SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, format), "an image"));
}

std::span<Uint32> pixels_of(SDL_Surface& surface) {
  return {static_cast<Uint32*>(surface.pixels),
          static_cast<std::size_t>(surface.w) * static_cast<std::size_t>(surface.h)};
}

Surface decode(const level::Image& image) {
  const Surface file(decoded(IMG_LoadTyped_RW(stream_of(image.png), 1, "PNG"), image.path));
  Surface surface(
      made(SDL_ConvertSurfaceFormat(file.get(), SDL_PIXELFORMAT_ARGB8888, 0), "an image"));
  if (const auto colour = image.transparent) {
    const Uint32 key = SDL_MapRGB(surface->format, colour->red, colour->green, colour->blue);
    for (Uint32& pixel : pixels_of(*surface)) {
      pixel = pixel == key ? 0 : pixel;
    }
  }
  return surface;
}

void save_png(SDL_Surface& surface, const std::string& path) {
  // Into memory first: SDL_image does not notice a full disk.
  std::string png;
  const std::unique_ptr<SDL_RWops, Release<SDL_FreeRW>> stream(made(SDL_AllocRW(), "a stream"));
  stream->hidden.unknown.data1 = &png;
  stream->write = [](SDL_RWops* self, const void* data, std::size_t size, std::size_t count) {
    static_cast<std::string*>(self->hidden.unknown.data1)
        ->append(static_cast<const char*>(data), size * count);
    return count;
  };
  if (IMG_SavePNG_RW(&surface, stream.get(), 0) != 0) {
    Place{path}.fail("cannot encode the image (", SDL_GetError(), ").");
  }
  write_file(path, png);
}

Texture upload(SDL_Renderer& renderer, SDL_Surface& surface) {
  Texture texture(made(SDL_CreateTextureFromSurface(&renderer, &surface), "a texture"));
  SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeNearest);
  return texture;
}

Texture upload_opaque(SDL_Renderer& renderer, SDL_Surface& surface) {
  const Surface flat(
      made(SDL_ConvertSurfaceFormat(&surface, SDL_PIXELFORMAT_RGB888, 0), "an image"));
  Texture texture = upload(renderer, *flat);
  SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_NONE);
  return texture;
}

}  // namespace cliffhop::sdl
