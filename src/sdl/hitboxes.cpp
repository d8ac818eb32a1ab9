#include "sdl/hitboxes.hpp"

namespace cliffhop::sdl {

void draw_hitboxes(const Canvas& canvas, const sim::World& world, const sim::State& state,
                   Vec player, double blend) {
  const auto cell = [](double units, int count) {
    return std::clamp(static_cast<int>(units / sim::tile_size), 0, count - 1);
  };
  const Box& view = canvas.view;
  const Vec size{sim::tile_size, sim::tile_size};
  for (int row = cell(view.top(), world.height); row <= cell(view.bottom(), world.height); ++row) {
    for (int column = cell(view.left(), world.width); column <= cell(view.right(), world.width);
         ++column) {
      const sim::Cell here = world.at(column, row);
      if (here != sim::Cell::air && !sim::is_cleared(world, state, column, row)) {
        const double above = here == sim::Cell::spikes ? 0.5 : 0;
        canvas.outline(
            Box::from_corner(Vec{1.0 * column, row + above} * size, size * Vec{1, 1 - above}),
            here == sim::Cell::solid ? Colour{.alpha = 110} : Colour{0, 255, 255});
      }
    }
  }
  constexpr Colour yellow{255, 255, 0};
  for (const sim::Actor& actor : state.actors) {
    if (actor.is_present()) {
      canvas.outline({actor.box.centre - actor.moved * (1 - blend), actor.box.half}, yellow);
    }
  }
  for (const sim::Bullet& bullet : state.bullets) {
    canvas.outline({bullet.position - bullet.velocity * (1 - blend), sim::Bullet::half}, yellow);
  }
  canvas.outline({player, sim::player_half(world.rules)}, {255, 0, 0});
}

}  // namespace cliffhop::sdl
