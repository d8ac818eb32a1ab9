#include "prove/picture.hpp"

#include <png.h>

#include <algorithm>

#include "base/error.hpp"

namespace ship {
namespace {

constexpr std::uint32_t colour_bits = 0xffffff;
constexpr int channel_tolerance = 8;

}  // namespace

bool same_colour(std::uint32_t one, std::uint32_t other) {
  const auto close = [&](int shift) {
    return std::abs(static_cast<int>(one >> shift & 0xff) -
                    static_cast<int>(other >> shift & 0xff)) <= channel_tolerance;
  };
  return close(0) && close(8) && close(16);
}

std::optional<std::uint32_t> Picture::colour_at(int x, int y) const {
  if (x >= width || y >= height) {
    return std::nullopt;
  }
  const int index = y * width + x;
  return pixels[static_cast<std::size_t>(index)] & colour_bits;
}

bool Picture::has_several_colours() const {
  return std::ranges::any_of(pixels, [&](auto pixel) { return !same_colour(pixel, pixels[0]); });
}

bool Picture::clearly_differs_from(const Picture& other) const {
  if (width != other.width || height != other.height) {
    return true;
  }
  std::size_t changed = 0;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    changed += same_colour(pixels[i], other.pixels[i]) ? 0U : 1U;
  }
  return changed * 100 >= pixels.size();
}

Picture Picture::without_border(std::uint32_t colour) const {
  int left = width;
  int top = height;
  int right = -1;
  int bottom = -1;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (colour_at(x, y) != colour) {
        left = std::min(left, x);
        right = std::max(right, x);
        top = std::min(top, y);
        bottom = y;
      }
    }
  }
  if (bottom < 0) {
    return *this;
  }
  Picture inside{right - left + 1, bottom - top + 1};
  for (int y = top; y <= bottom; ++y) {
    const auto row = pixels.begin() + std::ptrdiff_t{y} * width;
    inside.pixels.insert(inside.pixels.end(), row + left, row + right + 1);
  }
  return inside;
}

Picture read_png(const fs::path& file) {
  png_image image{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_file(&image, file.c_str()) != 0) {
    image.format = PNG_FORMAT_BGRA;
    Picture picture{static_cast<int>(image.width), static_cast<int>(image.height),
                    std::vector<std::uint32_t>(std::size_t{image.width} * image.height)};
    if (png_image_finish_read(&image, nullptr, picture.pixels.data(), 0, nullptr) != 0) {
      return picture;
    }
  }
  throw Error("{}: cannot read it: {}", file.string(), &image.message[0]);
}

void write_png(const fs::path& file, const Picture& picture, Compression compression) {
  std::vector<std::uint32_t> opaque = picture.pixels;
  for (auto& pixel : opaque) {
    pixel |= ~colour_bits;
  }
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(picture.width),
                  .height = static_cast<png_uint_32>(picture.height),
                  .format = PNG_FORMAT_BGRA,
                  .flags = compression == Compression::quick ? PNG_IMAGE_FLAG_FAST : 0U};
  if (png_image_write_to_file(&image, file.c_str(), 0, opaque.data(), 0, nullptr) == 0) {
    throw Error("{}: cannot write it: {}", file.string(), &image.message[0]);
  }
}

}  // namespace ship
