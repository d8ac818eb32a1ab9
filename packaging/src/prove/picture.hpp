#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "archive/archive.hpp"

namespace ship {

struct Picture {
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> pixels;  ///< Row by row; the low 24 bits are 0xRRGGBB.

  /// 0xRRGGBB, or nothing outside the picture.
  std::optional<std::uint32_t> colour_at(int x, int y) const;
  bool has_several_colours() const;
  /// True if the sizes differ, or at least one pixel in a hundred is of another colour.
  bool clearly_differs_from(const Picture& other) const;
  /// Cut down to what is not of exactly this colour; whole if all of it is.
  Picture without_border(std::uint32_t colour) const;
};

/// Allows for the rounding of different renderers.
bool same_colour(std::uint32_t one, std::uint32_t other);

Picture read_png(const fs::path& file);
void write_png(const fs::path& file, const Picture& picture,
               Compression compression = Compression::quick);

}  // namespace ship
