#include "sdl/sheet.hpp"

#include <algorithm>

#include "sdl/images.hpp"

namespace cliffhop::sdl {
namespace {

constexpr int block = 4;
constexpr int most_pixels_kept_twice = 2048 * 2048;

}  // namespace

Sheet::Sheet(SDL_Renderer& renderer, const level::Image& image) {
  const Surface surface = decode(image);
  texture_ = upload(renderer, *surface);
  if (!is_software(renderer) || surface->w * surface->h > most_pixels_kept_twice) {
    return;
  }
  opaque_ = upload_opaque(renderer, *surface);
  blocks_across_ = surface->w / block + 1;
  const int blocks = blocks_across_ * (surface->h / block + 1);
  has_holes_.resize(static_cast<std::size_t>(blocks));
  const Uint32* pixel = pixels_of(*surface).data();
  for (int y = 0; y < surface->h; ++y) {
    for (int x = 0; x < surface->w; ++x, ++pixel) {
      if (const int index = y / block * blocks_across_ + x / block; *pixel >> 24U != 255) {
        has_holes_[static_cast<std::size_t>(index)] = 1;
      }
    }
  }
}

// Whole blocks only: the opaque run through the middle of `part`, grown up and down.
level::Rect Sheet::core_of(const level::Rect& part) const {
  const auto is_opaque = [&](int from, int to, int row) {
    if (from * block < part.x || to * block > part.x + part.width || row * block < part.y ||
        (row + 1) * block > part.y + part.height) {
      return false;
    }
    const auto start = has_holes_.begin() + std::ptrdiff_t{row} * blocks_across_;
    return !std::ranges::contains(start + from, start + to, 1);
  };
  int left = (part.x + part.width / 2) / block;
  int right = left + 1;
  int top = (part.y + part.height / 2) / block;
  int bottom = top + 1;
  if (!is_opaque(left, right, top)) {
    return {};
  }
  // clang-format off
  while (is_opaque(left - 1, left, top)) { --left; }
  while (is_opaque(right, right + 1, top)) { ++right; }
  // A ragged side would stop the growth at once, so it is left to the rim.
  left += left * block > part.x && right - left > 2 ? 1 : 0;
  right -= right * block < part.x + part.width && right - left > 2 ? 1 : 0;
  while (is_opaque(left, right, top - 1)) { --top; }
  while (is_opaque(left, right, bottom)) { ++bottom; }
  // clang-format on
  return {left * block, top * block, (right - left) * block, (bottom - top) * block};
}

void Sheet::draw(const Canvas& canvas, const level::Stamp& stamp) const {
  Colour colour = stamp.tint;
  colour.alpha = static_cast<Uint8>(colour.alpha * stamp.opacity);
  tint(*texture_, colour);
  const level::Rect& all = stamp.source;
  const bool is_plain = colour == Colour{} && stamp.degrees == 0 && !stamp.flip_x && !stamp.flip_y;
  const level::Rect core = opaque_ && is_plain ? core_of(all) : level::Rect{};
  if (core.width == 0) {
    canvas.copy(*texture_, all, stamp.box, stamp.flip_x, stamp.flip_y, stamp.degrees);
    return;
  }
  const Vec zoom = stamp.box.half * 2 / all.size();
  const auto copy = [&](SDL_Texture& texture, const level::Rect& part) {
    if (part.width > 0 && part.height > 0) {
      const Vec within = Vec{1.0 * (part.x - all.x), 1.0 * (part.y - all.y)} * zoom;
      canvas.copy(texture, part,
                  Box::from_corner(stamp.box.centre - stamp.box.half + within, part.size() * zoom));
    }
  };
  const int right = core.x + core.width;
  const int bottom = core.y + core.height;
  copy(*opaque_, core);
  copy(*texture_, {all.x, all.y, all.width, core.y - all.y});
  copy(*texture_, {all.x, core.y, core.x - all.x, core.height});
  copy(*texture_, {right, core.y, all.x + all.width - right, core.height});
  copy(*texture_, {all.x, bottom, all.width, all.y + all.height - bottom});
}

}  // namespace cliffhop::sdl
