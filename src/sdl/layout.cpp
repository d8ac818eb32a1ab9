#include "sdl/layout.hpp"

#include <algorithm>
#include <numeric>

#include "level/theme_sheet.hpp"
#include "sim/world.hpp"

namespace cliffhop::sdl {

SDL_Rect letterbox(int width, int height, int cell) {
  constexpr int own = level::sheet::cell;
  const int room = std::max(
      std::min(width * sim::tile_size / default_width, height * sim::tile_size / default_height),
      1);
  const auto multiple_of = [&](int step) { return room - room % step; };
  int tile = room < own ? room : multiple_of(own);
  if (cell < sim::tile_size && cell <= room) {
    const int for_both = multiple_of(std::lcm(cell, own));
    tile = 3 * for_both >= 2 * multiple_of(cell) ? for_both : multiple_of(cell);
  }
  const int across = tile * default_width / sim::tile_size;
  const int down = tile * default_height / sim::tile_size;
  return {(width - across) / 2, (height - down) / 2, across, down};
}

}  // namespace cliffhop::sdl
