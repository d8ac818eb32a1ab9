#pragma once

#include "drawings.hpp"

namespace art {

// A theme's three large props, side by side, each 48 pixels square and standing on the bottom edge.
Picture props(cliffhop::level::Theme theme, const Swatches& colours);

}  // namespace art
