#include "picture.hpp"

#include <zlib.h>

#include <algorithm>

#include "base/error.hpp"

namespace art {
namespace {

std::string big_endian(std::size_t value) {
  return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U),
          static_cast<char>(value >> 8U), static_cast<char>(value)};
}

const Bytef* bytes_of(const std::string& text) {
  return reinterpret_cast<const Bytef*>(text.data());
}

std::string chunk(const char* type, const std::string& data) {
  const std::string body = type + data;
  return big_endian(data.size()) + body + big_endian(crc32_z(0, bytes_of(body), body.size()));
}

std::string deflated(const std::string& bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  compress2(reinterpret_cast<Bytef*>(packed.data()), &size, bytes_of(bytes), bytes.size(), 9);
  packed.resize(size);
  return packed;
}

}  // namespace

Colour mix(Colour from, Colour to, double part) {
  Colour mixed = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    mixed |= static_cast<Colour>((from >> shift & 255U) * (1 - part) + (to >> shift & 255U) * part +
                                 0.25)
             << shift;
  }
  return mixed;
}

double chance(int a, int b, int c) {
  std::uint32_t mixed = 0x811c9dc5;
  for (const int number : {a, b, c}) {
    mixed = (mixed ^ static_cast<std::uint32_t>(number)) * 0x2c1b3c6dU;
    mixed = (mixed ^ mixed >> 15U) * 0x297a2d39U;
    mixed ^= mixed >> 14U;
  }
  return mixed / 4294967296.0;
}

Picture::Picture(int width, int height, Colour colour)
    : width_(width),
      height_(height),
      pixels_(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), colour) {}

Colour Picture::at(int x, int y) const {
  const int index = y * width_ + x;
  return x < 0 || y < 0 || x >= width_ || y >= height_ ? clear
                                                       : pixels_[static_cast<std::size_t>(index)];
}

void Picture::set(int x, int y, Colour colour) {
  if (const int index = y * width_ + x; x >= 0 && y >= 0 && x < width_ && y < height_) {
    pixels_[static_cast<std::size_t>(index)] = colour;
  }
}

void Picture::fill(Rect area, Colour colour) {
  paint(area, [&](int, int) { return colour; });
}

void Picture::oval(Vec centre, Vec radii, Colour colour) {
  paint({static_cast<int>(centre.x - radii.x) - 1, static_cast<int>(centre.y - radii.y) - 1,
         static_cast<int>(2 * radii.x) + 3, static_cast<int>(2 * radii.y) + 3},
        [&](int x, int y) {
          return ((Vec{x + 0.5, y + 0.5} - centre) / radii).length_squared() < 1 ? colour : clear;
        });
}

void Picture::put(const Picture& other, int left, int top) {
  paint({left, top, other.width_, other.height_},
        [&](int x, int y) { return other.at(x - left, y - top); });
}

Picture Picture::enlarged(int zoom) const {
  Picture large(width_ * zoom, height_ * zoom);
  large.paint([&](int x, int y) { return at(x / zoom, y / zoom); });
  return large;
}

Picture Picture::outlined(Colour colour) const {
  Picture result = *this;
  result.paint([&](int x, int y) {
    const Colour near = at(x - 1, y) | at(x + 1, y) | at(x, y - 1) | at(x, y + 1);
    return at(x, y) == clear && near != clear ? colour : clear;
  });
  return result;
}

std::string Picture::to_png() const {
  std::vector<Colour> palette;
  std::string rows;
  std::size_t index = 0;
  for (int y = 0; y < height_; ++y) {
    rows += '\0';
    for (int x = 0; x < width_; ++x) {
      if (const Colour colour = at(x, y); palette.empty() || palette[index] != colour) {
        index = static_cast<std::size_t>(std::ranges::find(palette, colour) - palette.begin());
        if (index == palette.size()) {
          palette.push_back(colour);
        }
      }
      rows += static_cast<char>(index);
    }
  }
  if (palette.size() > 256) {
    throw cliffhop::Error("a picture has more than 256 colours. Use fewer.");
  }
  std::string colours;
  std::string alphas;
  for (const Colour colour : palette) {
    colours += big_endian(colour).substr(0, 3);
    alphas += static_cast<char>(colour);
  }
  const std::string header = big_endian(static_cast<std::size_t>(width_)) +
                             big_endian(static_cast<std::size_t>(height_)) +
                             std::string("\x08\x03\0\0\0", 5);
  return "\x89PNG\r\n\x1a\n" + chunk("IHDR", header) + chunk("PLTE", colours) +
         chunk("tRNS", alphas) + chunk("IDAT", deflated(rows)) + chunk("IEND", "");
}

}  // namespace art
