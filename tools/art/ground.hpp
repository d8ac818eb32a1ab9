#pragma once

#include "drawings.hpp"

namespace art {

enum class Masonry { boulders, strata, bricks, panels };
enum class Cover { turf, crust, plate };

struct Ground {
  Masonry masonry;
  Cover cover;
  Swatches swatches;  // 0 to 5 are the rock and 6 to 9 its cover, each from dark to light.
};

// The tile for a cell that is joined on `sides`.
Picture ground_tile(const Ground& ground, unsigned sides, int column, int row);

}  // namespace art
