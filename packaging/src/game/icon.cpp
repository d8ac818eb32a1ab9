#include "game/icon.hpp"

#include <png.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <set>
#include <vector>

#include "base/error.hpp"

namespace ship {
namespace {

constexpr std::size_t max_icon_size = 256;
constexpr std::size_t max_icon_source_size = 8192;

using RgbaPixel = std::array<std::uint8_t, 4>;

struct SquareImage {
  std::size_t size = 0;
  std::vector<RgbaPixel> pixels;
};

/// An image that is not square is centred between transparent margins.
SquareImage read_square_image(const fs::path& file) {
  const std::string bytes = read_file(file);
  png_image png{.version = PNG_IMAGE_VERSION};
  const auto create_error = [&](std::string_view cause) {
    return Error("{}: the icon must be a PNG file, best 256 x 256: {}", file.string(), cause);
  };
  if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0) {
    throw create_error(png.message);
  }
  const std::size_t size = std::max(png.width, png.height);
  if (size > max_icon_source_size) {
    png_image_free(&png);
    throw create_error(std::format("its side of {} pixels exceeds {}", size, max_icon_source_size));
  }
  png.format = PNG_FORMAT_RGBA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // libpng otherwise takes 16-bit samples as linear.
  SquareImage image{size, std::vector<RgbaPixel>(size * size)};
  const std::size_t first_index = ((size - png.height) / 2 * size) + ((size - png.width) / 2);
  if (png_image_finish_read(&png, nullptr, &image.pixels[first_index],
                            static_cast<png_int_32>(size * sizeof(RgbaPixel)), nullptr) == 0) {
    throw create_error(png.message);
  }
  return image;
}

/// The mean of the area that an output pixel covers, with colours weighted by their alpha.
RgbaPixel sample_area(const SquareImage& source, std::size_t size, std::size_t x, std::size_t y) {
  const auto get_overlap = [&](std::size_t source_index, std::size_t index) {
    return std::min((source_index + 1) * size, (index + 1) * source.size) -
           std::max(source_index * size, index * source.size);
  };
  std::array<std::uint64_t, 3> colour_sums{};
  std::uint64_t alpha_sum = 0;
  for (std::size_t row = y * source.size / size; row * size < (y + 1) * source.size; ++row) {
    for (std::size_t column = x * source.size / size; column * size < (x + 1) * source.size;
         ++column) {
      const RgbaPixel& pixel = source.pixels[(row * source.size) + column];
      const std::uint64_t weight = get_overlap(row, y) * get_overlap(column, x) * pixel[3];
      alpha_sum += weight;
      for (std::size_t channel = 0; channel < colour_sums.size(); ++channel) {
        colour_sums[channel] += weight * pixel[channel];
      }
    }
  }
  const auto divide = [](std::uint64_t sum, std::uint64_t weight) {
    return static_cast<std::uint8_t>(weight == 0 ? 0 : (sum + (weight / 2)) / weight);
  };
  return {divide(colour_sums[0], alpha_sum), divide(colour_sums[1], alpha_sum),
          divide(colour_sums[2], alpha_sum), divide(alpha_sum, source.size * source.size)};
}

std::string encode_scaled_png(const SquareImage& source, std::size_t size) {
  std::vector<RgbaPixel> pixels(size * size);
  for (std::size_t index = 0; index < pixels.size(); ++index) {
    pixels[index] = sample_area(source, size, index % size, index / size);
  }
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(size),
                .height = static_cast<png_uint_32>(size),
                .format = PNG_FORMAT_RGBA};
  png_alloc_size_t byte_count = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(byte_count, '\0');
  if (png_image_write_to_memory(&png, bytes.data(), &byte_count, 0, pixels.data(), 0, nullptr) ==
      0) {
    throw Error("cannot encode the icon at {} pixels: {}", size, std::string_view(png.message));
  }
  bytes.resize(byte_count);
  return bytes;
}

}  // namespace

std::string convert_png_to_ico(const fs::path& png_file) {
  constexpr std::size_t header_size = 6;
  constexpr std::size_t entry_size = 16;
  const SquareImage source = read_square_image(png_file);
  const std::set<std::size_t> sizes{16, 24, 32, 48,
                                    std::clamp<std::size_t>(source.size, 48, max_icon_size)};
  std::string directory =
      little_endian(0, 2) + little_endian(1, 2) + little_endian(sizes.size(), 2);
  std::string images;
  for (const std::size_t size : sizes) {
    const std::string png = encode_scaled_png(source, size);
    // Width and height (256 is stored as 0), no palette, one plane, 32 bits a pixel.
    directory += little_endian(size, 1) + little_endian(size, 1) + little_endian(0, 2) +
                 little_endian(1, 2) + little_endian(32, 2) + little_endian(png.size(), 4) +
                 little_endian(header_size + (entry_size * sizes.size()) + images.size(), 4);
    images += png;
  }
  return directory + images;
}

}  // namespace ship
