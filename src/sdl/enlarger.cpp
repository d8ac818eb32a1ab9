#include "sdl/enlarger.hpp"

#include "sdl/layout.hpp"

namespace cliffhop::sdl {
namespace {

constexpr SDL_Rect small_frame{0, 0, default_width / art_pixel, default_height / art_pixel};

}  // namespace

Enlarger::Enlarger(SDL_Renderer& renderer)
    : renderer_(renderer), small_(target_of(small_frame.w)) {}

// In the window's own format, so that nothing is converted.
Texture Enlarger::target_of(int width) const {
  Texture texture(made(SDL_CreateTexture(&renderer_, SDL_PIXELFORMAT_RGB888,
                                         SDL_TEXTUREACCESS_TARGET, width, small_frame.h),
                       "a texture"));
  SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeNearest);
  return texture;
}

SDL_Rect Enlarger::begin() const {
  SDL_SetRenderTarget(&renderer_, small_.get());
  return small_frame;
}

// SDL stretches a pixel at a time, so it only widens the rows; each is then copied several times.
void Enlarger::finish(const SDL_Rect& frame) {
  if (width_ != frame.w) {
    wide_ = target_of(frame.w);
    width_ = frame.w;
  }
  SDL_SetRenderTarget(&renderer_, wide_.get());
  SDL_RenderCopy(&renderer_, small_.get(), nullptr, nullptr);
  SDL_SetRenderTarget(&renderer_, nullptr);
  for (int y = 0; y < frame.h; ++y) {
    const SDL_Rect from{0, y * small_frame.h / frame.h, frame.w, 1};
    const SDL_Rect to{frame.x, frame.y + y, frame.w, 1};
    SDL_RenderCopy(&renderer_, wide_.get(), &from, &to);
  }
}

}  // namespace cliffhop::sdl
