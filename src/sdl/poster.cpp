// SDL's software renderer blends wrongly onto transparent pixels and snaps turned or scaled images
// to whole pixels, so a poster is composed here, a pixel at a time.
#include "sdl/poster.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "level/limits.hpp"
#include "level/stamps.hpp"
#include "sdl/images.hpp"

namespace cliffhop::sdl {
namespace {

using sim::Vec;
using Channels = std::array<Uint32, 4>;  // blue, green, red, alpha

Channels split(Uint32 pixel) {
  return {pixel & 255U, pixel >> 8U & 255U, pixel >> 16U & 255U, pixel >> 24U};
}
Uint32 pack(const Channels& c) { return c[0] | c[1] << 8U | c[2] << 16U | c[3] << 24U; }
Uint32 times(Uint32 a, Uint32 b) { return (a * b + 127) / 255; }

// Lays `pixel`, multiplied by `tint`, over `under`, whose colour is premultiplied by its alpha.
Uint32 blend(Uint32 pixel, const Channels& tint, bool is_tinted, Uint32 under) {
  Channels top = split(pixel);
  for (std::size_t channel = 0; is_tinted && channel < 3; ++channel) {
    top[channel] = 255 - times(255 - top[channel], top[3]);  // Tiled tints as if over white.
  }
  const Uint32 alpha = times(top[3], tint[3]);
  Channels result = split(under);
  for (std::size_t channel = 0; channel < 4; ++channel) {
    const Uint32 added = channel == 3 ? alpha : times(times(top[channel], tint[channel]), alpha);
    result[channel] = added + times(result[channel], 255 - alpha);
  }
  return pack(result);
}

Uint32 without_premultiplication(Uint32 pixel) {
  Channels channels = split(pixel);
  const Uint32 alpha = channels[3];
  for (std::size_t channel = 0; channel < 3 && alpha > 0; ++channel) {
    channels[channel] = (channels[channel] * 255 + alpha / 2) / alpha;
  }
  return pack(channels);
}

void apply(const level::Stamp& stamp, SDL_Surface& image, SDL_Surface& poster, Vec corner) {
  const double radians = stamp.degrees * std::numbers::pi / 180;
  const double cos = std::cos(radians);
  const double sin = std::sin(radians);
  const Vec half = stamp.box.half;
  const Vec centre = stamp.box.centre - corner;
  const Vec reach{std::abs(half.x * cos) + std::abs(half.y * sin),
                  std::abs(half.x * sin) + std::abs(half.y * cos)};
  const Vec source_half = stamp.source.size() * 0.5;
  const Vec zoom{source_half.x / (stamp.flip_x ? -half.x : half.x),
                 source_half.y / (stamp.flip_y ? -half.y : half.y)};
  const Channels tint{stamp.tint.blue, stamp.tint.green, stamp.tint.red,
                      static_cast<Uint32>(stamp.tint.alpha * stamp.opacity)};
  const bool is_tinted = stamp.tint != level::Colour{};
  const auto edge = [](double at, int size) {
    return static_cast<int>(std::clamp<double>(at, 0, size));
  };
  // A pixel whose centre is on a boundary belongs to what lies above and left of it, as in Tiled.
  constexpr double pixel_centre = 0.5 - 1e-6;
  const auto from = pixels_of(image);
  const auto to = pixels_of(poster);
  const int right = edge(centre.x + reach.x + 1, poster.w);
  const int bottom = edge(centre.y + reach.y + 1, poster.h);
  for (int y = edge(centre.y - reach.y, poster.h); y < bottom; ++y) {
    for (int x = edge(centre.x - reach.x, poster.w); x < right; ++x) {
      const Vec at = Vec{x + pixel_centre, y + pixel_centre} - centre;
      const Vec in = Vec{at.x * cos + at.y * sin, at.y * cos - at.x * sin} * zoom + source_half;
      if (in.x >= 0 && in.y >= 0 && in.x < stamp.source.width && in.y < stamp.source.height) {
        const int source = (stamp.source.y + static_cast<int>(in.y)) * image.w + stamp.source.x +
                           static_cast<int>(in.x);
        const int target = y * poster.w + x;
        Uint32& pixel = to[static_cast<std::size_t>(target)];
        pixel = blend(from[static_cast<std::size_t>(source)], tint, is_tinted, pixel);
      }
    }
  }
}

}  // namespace

Surface draw_poster(const level::Art& art, std::string_view level_name) {
  const level::Rect& bounds = art.bounds;
  if (std::int64_t{bounds.width} * bounds.height > level::limits::pixels ||
      std::max(bounds.width, bounds.height) > level::limits::side) {
    Place{level_name}.fail("its picture would be ", bounds.width, " x ", bounds.height,
                           ", over the limit of ", level::limits::pixels,
                           " pixels. Render a smaller level.");
  }
  std::vector<Surface> images(art.images.size());
  std::ranges::transform(art.images, images.begin(), decode);
  Surface poster = blank_surface(bounds.width, bounds.height);
  const Vec corner{1.0 * bounds.x, 1.0 * bounds.y};
  level::for_each_stamp(
      art, {.box = sim::Box::from_corner(corner, bounds.size()), .in_play = false},
      [&](const level::Stamp& stamp) { apply(stamp, *images[stamp.image], *poster, corner); });
  std::ranges::transform(pixels_of(*poster), pixels_of(*poster).begin(), without_premultiplication);
  return poster;
}

}  // namespace cliffhop::sdl
