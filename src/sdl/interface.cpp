#include "sdl/interface.hpp"

#include <algorithm>
#include <cmath>

#include "sdl/layout.hpp"

namespace cliffhop::sdl {
namespace {

Lettering::Label label_for(const Interface& ui, const std::string& words, const TextStyle& style) {
  const double scale = ui.canvas.scale.x;
  const int size = std::max(static_cast<int>(style.size * scale), 4);
  return ui.lettering.label({words, size,
                             std::max(static_cast<int>(style.widest * scale), 3 * size),
                             style.wraps, style.align == Align::centre, style.outlined});
}

Box inset(const Box& box, double by) { return {box.centre, box.half - Vec{by, by}}; }

}  // namespace

Vec Interface::measure(const std::string& words, const TextStyle& style) const {
  const Lettering::Label label = label_for(*this, words, style);
  return Vec{1.0 * label.width, 1.0 * label.height} / canvas.scale;
}

void Interface::write(const std::string& words, Vec at, const TextStyle& style) const {
  const Lettering::Label label = label_for(*this, words, style);
  if (label.texture != nullptr) {
    const SDL_Rect point = canvas.to_pixels({at, {}});
    const SDL_Rect to{point.x - label.width * static_cast<int>(style.align) / 2,
                      point.y - label.height / 2, label.width, label.height};
    tint(*label.texture, style.colour);
    SDL_RenderCopy(canvas.renderer, label.texture, nullptr, &to);
  }
}

void Interface::plate(const Box& box, Colour colour) const {
  constexpr double half_pixel = art_pixel / 2.0;
  canvas.fill({box.centre, box.half - Vec{0, art_pixel}}, colour);
  for (const double y : {box.top() + half_pixel, box.bottom() - half_pixel}) {
    canvas.fill({{box.centre.x, y}, {box.half.x - art_pixel, half_pixel}}, colour);
  }
}

void Interface::panel(const Box& box) const {
  plate({box.centre + Vec{0, art_pixel / 2.0}, box.half + Vec{art_pixel, 1.5 * art_pixel}},
        colours::ink);
  plate(box, colours::rim);
  plate(inset(box, art_pixel), colours::panel);
}

void Interface::icon(const Sprite& sprite, Vec centre, double pixel, int height) const {
  const double whole = std::max(std::floor(pixel * canvas.scale.x + 0.25), 1.0) / canvas.scale.x;
  sprites.draw(canvas, sprite, centre + Vec{0, height * whole / 2}, whole);
}

}  // namespace cliffhop::sdl
