#include "sdl/level_art.hpp"

namespace cliffhop::sdl {

LevelArt::LevelArt(SDL_Renderer& renderer, const level::Art& art) {
  sheets_.reserve(art.images.size());
  for (const level::Image& image : art.images) {
    sheets_.emplace_back(renderer, image);
  }
}

void LevelArt::draw(const Canvas& canvas, const level::Level& level, const sim::State& state,
                    double blend) const {
  if (sheets_.empty()) {
    return;
  }
  const Vec pixels_a_unit = level.art.cell_size * (1.0 / sim::tile_size);
  Canvas in_art = canvas;
  in_art.view = {canvas.view.centre * pixels_a_unit, canvas.view.half * pixels_a_unit};
  in_art.scale = canvas.scale / pixels_a_unit;
  // The canvas is rounded to whole pixels, so it may show a sliver more than the view.
  const level::View view{.box = {in_art.view.centre, in_art.view.half + Vec{1, 1} / in_art.scale},
                         .time_ms = std::int64_t{state.tick} * 1000 / sim::ticks_per_second,
                         .play = level::Play{level.world, state, blend}};
  level::for_each_stamp(level.art, view, [&](const level::Stamp& stamp) {
    sheets_[stamp.image].draw(in_art, stamp);
  });
}

}  // namespace cliffhop::sdl
