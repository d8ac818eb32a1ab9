#include "sdl/skin.hpp"

#include "sdl/images.hpp"
#include "sdl/layout.hpp"

namespace cliffhop::sdl {
namespace {

// Places on a sheet of the smallest size, where a pixel is a unit.
constexpr int sheet_width = 256;
constexpr level::Rect body_part{0, 0, 96, 96};
constexpr level::Rect body_outline{96, 0, 96, 96};
constexpr level::Rect foot_part{192, 32, 64, 32};
constexpr level::Rect foot_outline{192, 64, 64, 32};
constexpr level::Rect eye_part{64, 96, 32, 32};

// Smooth skins are made to be shown with feet and eyes larger than they are on the sheet.
constexpr double limb_zoom = 1.25;

// The sheet with one pixel for each square of `side`, or null if a square is not of one colour.
Surface reduced(SDL_Surface& sheet, int side) {
  Surface small = blank_surface(sheet.w / side, sheet.h / side);
  const Uint32* from = pixels_of(sheet).data();
  Uint32* const to = pixels_of(*small).data();
  for (int y = 0; y < sheet.h; ++y) {
    for (int x = 0; x < sheet.w; ++x, ++from) {
      const int index = y / side * small->w + x / side;
      if (x % side == 0 && y % side == 0) {
        to[index] = *from;
      } else if (to[index] != *from) {
        return nullptr;
      }
    }
  }
  return small;
}

Surface smoothed(SDL_Surface& sheet, double zoom) {
  const int width = static_cast<int>(sheet_width * zoom);
  Surface result = blank_surface(width, width / 2);
  SDL_SoftStretchLinear(&sheet, nullptr, result.get(), nullptr);
  return result;
}

}  // namespace

Skin::Skin(SDL_Renderer& renderer, const level::Image& image) {
  const Surface sheet = decode(image);
  if (const Surface small = reduced(*sheet, sheet->w / sheet_width * art_pixel)) {
    is_pixel_art_ = true;
    body_ = upload(renderer, *small);
    limbs_ = upload(renderer, *small);
  } else if (is_software(renderer)) {
    // Smoothed once, to the size that a 720-line window copies without scaling.
    body_ = upload(renderer, *smoothed(*sheet, 1));
    limbs_ = upload(renderer, *smoothed(*sheet, limb_zoom));
  } else {
    for (Texture* const texture : {&body_, &limbs_}) {
      *texture = upload(renderer, *sheet);
      SDL_SetTextureScaleMode(texture->get(), SDL_ScaleModeLinear);
    }
  }
}

void Skin::draw(const Canvas& canvas, const Pose& pose, Vec ground, bool faces_left,
                Colour colour) const {
  const Vec facing{faces_left ? -1.0 * art_pixel : art_pixel, art_pixel};
  const auto draw_part = [&](level::Rect part, Vec place, bool mirrored = false) {
    const bool is_limb = part.width < body_part.width;
    SDL_Texture& texture = is_limb ? *limbs_ : *body_;
    int width = 0;
    SDL_QueryTexture(&texture, nullptr, nullptr, &width, nullptr);
    const auto on_sheet = [&](int length) { return length * width / sheet_width; };
    const double zoom = is_limb && !is_pixel_art_ ? limb_zoom : 1;
    tint(texture, colour);
    canvas.copy(texture,
                {on_sheet(part.x), on_sheet(part.y), on_sheet(part.width), on_sheet(part.height)},
                {ground + place * facing, part.size() * (zoom / 2)}, mirrored != faces_left);
  };
  if (colour.alpha == 255) {
    draw_part(foot_outline, pose.back_foot);
    draw_part(body_outline, pose.body);
    draw_part(foot_outline, pose.front_foot);
  }
  draw_part(foot_part, pose.back_foot);
  draw_part(body_part, pose.body);
  draw_part(foot_part, pose.front_foot);
  if (!pose.blinks) {
    draw_part(eye_part, pose.body + pose.gaze + Vec{0, -1});
    draw_part(eye_part, pose.body + pose.gaze + Vec{4, -1}, true);
  }
}

}  // namespace cliffhop::sdl
