#include "sdl/sprites.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "level/level.hpp"
#include "level/theme_sheet.hpp"
#include "sdl/images.hpp"
#include "sdl/layout.hpp"

namespace cliffhop::sdl {
namespace {

level::Rect without_margins(SDL_Surface& sheet, const level::Rect& cell) {
  SDL_Rect used{};
  for (int y = cell.y; y < std::min(cell.y + cell.height, sheet.h); ++y) {
    for (int x = cell.x; x < std::min(cell.x + cell.width, sheet.w); ++x) {
      if (const int index = y * sheet.w + x;
          pixels_of(sheet)[static_cast<std::size_t>(index)] >> 24U != 0) {
        const SDL_Rect pixel{x, y, 1, 1};
        SDL_UnionRect(&used, &pixel, &used);
      }
    }
  }
  return {used.x, used.y, used.w, used.h};
}

}  // namespace

Sprites::Sprites(SDL_Renderer& renderer, const FileSource& assets) {
  const Surface sheet = decode(level::load_image(assets, "art/things.png"));
  for (int row = 0; row < static_cast<int>(Thing::count); ++row) {
    for (int frame = 0; frame < level::most_frames; ++frame) {
      used_.push_back(without_margins(*sheet, level::rect_of(static_cast<Thing>(row), frame)));
    }
  }
  plain_ = upload(renderer, *sheet);
  // A tint can only darken, and would turn a green enemy black.
  for (Uint32& pixel : pixels_of(*sheet)) {
    const Uint32 light = ((pixel >> 16U & 255U) + (pixel >> 8U & 255U) + (pixel & 255U)) / 3;
    const Uint32 pale = light * light / 400;
    pixel = light < 48 ? pixel : (pixel & 0xff000000U) | 0xff0000U | pale << 8U | pale;
  }
  red_ = upload(renderer, *sheet);
}

SDL_Texture& Sprites::sheet_for(const Sprite& sprite) const {
  SDL_Texture& sheet = sprite.flashes ? *red_ : *plain_;
  tint(sheet, sprite.colour);
  return sheet;
}

void Sprites::draw(const Canvas& canvas, const Sprite& sprite, Vec foot, double pixel) const {
  const int index = static_cast<int>(sprite.thing) * level::most_frames + sprite.frame;
  const level::Rect& used = used_.at(static_cast<std::size_t>(index));
  const level::Rect cell = level::rect_of(sprite.thing, sprite.frame);
  const Vec from_foot{used.x - cell.x + (used.width - cell.width) / 2.0,
                      used.y - cell.y + used.height / 2.0 - cell.height};
  canvas.copy(sheet_for(sprite), used,
              {foot + from_foot * Vec{sprite.faces_left ? -pixel : pixel, pixel},
               used.size() * (pixel / 2)},
              sprite.faces_left);
}

void Sprites::draw_tile(const Canvas& canvas, const Sprite& sprite, const Box& box) const {
  constexpr int margin = level::thing_side - level::sheet::cell;
  const level::Rect cell = level::rect_of(sprite.thing, sprite.frame);
  const auto pixels = [](double half) { return static_cast<int>(std::ceil(2 * half / art_pixel)); };
  const level::Rect part{cell.x + margin / 2, cell.y + margin, pixels(box.half.x),
                         pixels(box.half.y)};
  canvas.copy(sheet_for(sprite), part,
              Box::from_corner({box.left(), box.top()}, part.size() * art_pixel),
              sprite.faces_left);
}

void Sprites::draw_gun(const Canvas& canvas, Vec grip, Vec way, bool faces_left, bool fires) const {
  // Level, raised, upright, lowered and pointing down.
  constexpr std::array<Vec, 5> muzzles{{{9, 0}, {8, -8}, {0, -10}, {7, 7}, {1, 8}}};
  const bool is_level = std::abs(way.y) * 2.4 <= std::abs(way.x);
  const bool is_steep = std::abs(way.y) > std::abs(way.x) * 2.4;
  const int frame = is_level ? 0 : (way.y < 0 ? 1 : 3) + (is_steep ? 1 : 0);
  draw(canvas, {Thing::gun, frame, faces_left}, grip + Vec{0, 8 * art_pixel});
  if (fires) {
    const Vec muzzle = muzzles.at(static_cast<std::size_t>(frame)) + Vec{0, 4};
    draw(canvas, {Thing::sparkle, 0, faces_left, false, {255, 236, 160}},
         grip + muzzle * Vec{faces_left ? -1.0 : 1.0, 1} * art_pixel);
  }
}

}  // namespace cliffhop::sdl
