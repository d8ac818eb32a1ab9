#include "sdl/canvas.hpp"

#include <algorithm>
#include <cmath>

namespace cliffhop::sdl {
namespace {

// A little over a half, so that two edges that differ in their last bit round alike.
double nearest_pixel(double value) { return std::floor(value + 0.5001); }

void draw_in(SDL_Renderer* renderer, Colour colour) {
  SDL_SetRenderDrawBlendMode(renderer,
                             colour.alpha == 255 ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
  SDL_SetRenderDrawColor(renderer, colour.red, colour.green, colour.blue, colour.alpha);
}

}  // namespace

Canvas Canvas::over(SDL_Renderer& renderer, const Box& view, const SDL_Rect& frame) {
  const double scale = frame.w / (2 * view.half.x);
  return {
      &renderer,
      view,
      {nearest_pixel(view.left() * scale) - frame.x, nearest_pixel(view.top() * scale) - frame.y},
      {scale, scale}};
}

SDL_Rect Canvas::to_pixels(const Box& box) const {
  const auto pixel = [](double value) {
    return static_cast<int>(nearest_pixel(std::clamp(value, -1e8, 1e8)));
  };
  const int left = pixel(box.left() * scale.x - corner.x);
  const int top = pixel(box.top() * scale.y - corner.y);
  return {left, top, pixel(box.right() * scale.x - corner.x) - left,
          pixel(box.bottom() * scale.y - corner.y) - top};
}

void Canvas::copy(SDL_Texture& texture, const level::Rect& source, const Box& box, bool flip_x,
                  bool flip_y, double degrees) const {
  if (degrees == 0 && !box.overlaps({view.centre, view.half + Vec{1, 1} / scale})) {
    return;
  }
  const SDL_Rect from{source.x, source.y, source.width, source.height};
  const SDL_Rect to = to_pixels(box);
  const int flip = (flip_x ? SDL_FLIP_HORIZONTAL : 0) | (flip_y ? SDL_FLIP_VERTICAL : 0);
  // NOLINTBEGIN(clang-analyzer-optin.core.EnumCastOutOfRange): SDL's flips are flags.
  SDL_RenderCopyEx(renderer, &texture, &from, &to, degrees, nullptr,
                   static_cast<SDL_RendererFlip>(flip));
  // NOLINTEND(clang-analyzer-optin.core.EnumCastOutOfRange)
}

void Canvas::fill(const Box& box, Colour colour) const {
  if (const SDL_Rect rect = to_pixels(box); rect.w > 0 && rect.h > 0) {
    draw_in(renderer, colour);
    SDL_RenderFillRect(renderer, &rect);
  }
}

void Canvas::outline(const Box& box, Colour colour) const {
  if (box.overlaps(view)) {
    draw_in(renderer, colour);
    const SDL_Rect rect = to_pixels(box);
    const SDL_Rect within{rect.x + 1, rect.y + 1, rect.w - 2, rect.h - 2};
    SDL_RenderDrawRect(renderer, &rect);
    SDL_RenderDrawRect(renderer, &within);
  }
}

void tint(SDL_Texture& texture, Colour colour) {
  SDL_SetTextureColorMod(&texture, colour.red, colour.green, colour.blue);
  SDL_SetTextureAlphaMod(&texture, colour.alpha);
}

bool is_software(SDL_Renderer& renderer) {
  SDL_RendererInfo info{};
  SDL_GetRendererInfo(&renderer, &info);
  return (info.flags & SDL_RENDERER_SOFTWARE) != 0;
}

}  // namespace cliffhop::sdl
