#include "sdl/backdrop.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "level/level.hpp"
#include "level/theme_sheet.hpp"
#include "sdl/images.hpp"
#include "sdl/layout.hpp"

namespace cliffhop::sdl {

Backdrop::Backdrop(SDL_Renderer& renderer, const FileSource& assets, level::Theme theme) {
  using namespace level::backdrop;
  const level::Image image =
      level::load_image(assets, join("art/", name_of_theme(theme), "-backdrop.png"));
  if (image.width != width || image.height != layers * height) {
    Place{image.path}.fail("it is not ", width, " x ", layers * height,
                           " pixels. Replace it with an intact copy.");
  }
  const Surface sheet = decode(image);
  texture_ = upload(renderer, *sheet);
  opaque_ = upload_opaque(renderer, *sheet);
  for (int y = 0; y < image.height; ++y) {
    const auto row = pixels_of(*sheet).subspan(static_cast<std::size_t>(y) * width, width);
    const auto [least, most] = std::ranges::minmax(row);  // Alpha is the highest byte.
    const Band next{y / height, y % height, 1, least >> 24U == 255};
    if (most >> 24U == 0) {
      continue;
    }
    Band* const last = bands_.empty() ? nullptr : &bands_.back();
    if (last != nullptr && last->layer == next.layer && last->is_opaque == next.is_opaque &&
        last->top + last->height == next.top) {
      ++last->height;
    } else {
      bands_.push_back(next);
    }
  }
}

void Backdrop::draw(SDL_Renderer& renderer, const SDL_Rect& frame, double view_left, double climbed,
                    double ticks) const {
  using namespace level::backdrop;
  constexpr std::array<double, layers> speeds{0, 0.04, 0.08, 0.18, 0.36};
  constexpr Vec size = view_size * (1.0 / art_pixel);
  constexpr double spare = height - size.y;
  const Canvas canvas = Canvas::over(renderer, Box::from_corner({}, size), frame);
  for (const Band& band : bands_) {
    const double speed = speeds.at(static_cast<std::size_t>(band.layer));
    const double wind = band.layer == static_cast<int>(Layer::clouds) ? ticks * 0.03 : 0;
    const double scrolled = view_left * speed / art_pixel + wind;
    const double left = std::floor(scrolled / width) * width - scrolled;
    const double sunk = spare * speed / speeds.back() * climbed / (climbed + 400);
    const level::Rect source{0, band.layer * height + band.top, width, band.height};
    for (const double x : {left, left + width}) {
      canvas.copy(band.is_opaque ? *opaque_ : *texture_, source,
                  Box::from_corner({x, band.top - spare + sunk}, source.size()));
    }
  }
}

}  // namespace cliffhop::sdl
