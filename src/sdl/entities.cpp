#include "sdl/entities.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "sdl/layout.hpp"

namespace cliffhop::sdl {
namespace {

using sim::Phase;

// One row for each kind of entity: a kind that is missing here does not compile.
struct Look {
  const Canvas& canvas;
  const Sprites& sprites;
  const sim::Actor& actor;
  Box box;   // The actor's, between ticks.
  int tick;  // Differs between entities, so that they do not move as one.
  Vec player;

  void operator()(const sim::PlayerStart& /*kind*/) const {}
  void operator()(const sim::ResetZone& /*kind*/) const {}

  void operator()(const sim::Checkpoint& /*kind*/) const {
    stand(Thing::checkpoint, actor.phase == Phase::active ? frame_at(tick, 6, 4) : 4);
  }

  void operator()(const sim::Goal& /*kind*/) const {
    stand(Thing::goal, actor.phase == Phase::resting ? 4 : frame_at(tick, 6, 4));
  }

  void operator()(const sim::Message& message) const {
    stand(Thing::sign, 0);
    if (message.readable && actor.phase == Phase::active) {
      stand(Thing::attention, 0, {0, -52.0 - art_pixel * frame_at(tick, 14, 2)});
    }
  }

  void operator()(const sim::Spikes& /*kind*/) const {
    const double height = std::max(2 * box.half.y, 1.0 * sim::tile_size);
    tile(Box::from_corner({box.left(), box.bottom() - height}, {2 * box.half.x, height}),
         [](int) { return Sprite{Thing::spikes}; });
  }

  void operator()(const sim::Water& /*kind*/) const {
    tile(box, [&](int row) {
      return Sprite{row == 0 ? Thing::water_surface : Thing::water, frame_at(tick, 7, 6)};
    });
  }

  void operator()(const sim::Trampoline& /*kind*/) const {
    constexpr std::array springing{1, 2, 2, 0, 1};
    const int frame = actor.phase == Phase::active
                          ? springing.at(static_cast<std::size_t>(frame_at(actor.age, 3, 5)))
                          : 0;
    tile(strip(box.bottom() - sim::tile_size),
         [&](int) { return Sprite{Thing::trampoline, frame}; });
  }

  void operator()(const sim::MovingPlatform& /*kind*/) const {
    const int flames = frame_at(tick, 3, 2);
    const double cap = std::min(box.half.x, 1.0 * sim::tile_size);
    tile({strip(box.top()).centre, {box.half.x - cap, sim::tile_size / 2.0}},
         [](int) { return Sprite{Thing::platform, 2}; });
    // The right end is the left one mirrored, so that a platform of any width has both.
    const Vec half{cap / 2, sim::tile_size / 2.0};
    for (const double side : {-1.0, 1.0}) {
      sprites.draw_tile(canvas, {Thing::platform, flames, side > 0},
                        {{box.centre.x + side * (box.half.x - half.x), box.top() + half.y}, half});
    }
  }

  void operator()(const sim::FallingSpike& /*kind*/) const {
    const int shake = actor.phase == Phase::warning ? frame_at(actor.age, 2, 2) * 2 - 1 : 0;
    stand(Thing::falling_spike, 0, Vec{1.0 * shake, 1} * art_pixel);
  }

  void operator()(const sim::Button& /*kind*/) const {
    stand(Thing::button, actor.phase == Phase::active ? 2 : frame_at(tick, 10, 5) == 0 ? 1 : 0);
  }

  void operator()(const sim::Teleport& teleport) const {
    sprites.draw(canvas, {Thing::teleport_exit}, teleport.target + Vec{0, box.half.y});
    stand(Thing::teleport, frame_at(tick, 4, 6));
  }

  void operator()(const sim::Muncher& /*kind*/) const {
    enemy(Thing::muncher, frame_at(tick, 6, 4));
  }

  void operator()(const sim::Bat& /*kind*/) const {
    enemy(Thing::bat, frame_at(tick, 4, 4), {0, 2 * art_pixel});
  }

  void operator()(const sim::GreenSoldier& /*kind*/) const {
    soldier(Thing::green_soldier, {1, 0});
  }

  void operator()(const sim::BlueSoldier& /*kind*/) const {
    soldier(Thing::blue_soldier, is_braced() ? player - box.centre : Vec{1, 0});
  }

  void operator()(const sim::Alien& alien) const {
    const int opacity = actor.phase == Phase::warning ? std::min(30 + 5 * actor.age, 255) : 255;
    enemy(Thing::alien, 2 * (std::max(alien.wave - 1, 0) % 3) + frame_at(tick, 10, 2),
          {0, 2 * art_pixel}, {.alpha = static_cast<Uint8>(opacity)});
  }

  Vec foot() const { return {box.centre.x, box.bottom()}; }
  bool is_braced() const { return actor.phase == Phase::warning || actor.phase == Phase::active; }

  Box strip(double top) const {
    return Box::from_corner({box.left(), top}, {2 * box.half.x, sim::tile_size});
  }

  void stand(Thing thing, int frame, Vec offset = {}) const {
    sprites.draw(canvas, {thing, frame}, foot() + offset);
  }

  void enemy(Thing thing, int frame, Vec offset = {}, Colour colour = {}) const {
    sprites.draw(canvas, {thing, frame, actor.faces_left, actor.flash > 0, colour},
                 foot() + offset);
  }

  void soldier(Thing thing, Vec aim) const {
    enemy(thing, is_braced() ? 2 : frame_at(tick, 22, 2));
    const double ahead = actor.faces_left ? -art_pixel : art_pixel;
    sprites.draw_gun(canvas, foot() + Vec{2 * ahead, -6 * art_pixel},
                     actor.phase == Phase::resting ? Vec{1, 1} : aim, actor.faces_left,
                     actor.phase == Phase::active && frame_at(actor.age, 3, 2) == 0);
    if (actor.phase == Phase::warning) {
      stand(Thing::attention, 0, {0, -16 * art_pixel});
    }
  }

  // Covers what shows of `area` with `sprite_at(row)`, a tile at a time.
  template <class SpriteAt>
  void tile(const Box& area, SpriteAt sprite_at) const {
    constexpr double size = sim::tile_size;
    const Box& view = canvas.view;
    const auto first = [&](double from, double start) {
      return static_cast<int>(std::max(std::floor((from - start) / size), 0.0));
    };
    const Vec end{std::min(area.right(), view.right()), std::min(area.bottom(), view.bottom())};
    for (int row = first(view.top(), area.top()); area.top() + row * size < end.y; ++row) {
      for (int column = first(view.left(), area.left()); area.left() + column * size < end.x;
           ++column) {
        const Vec corner{area.left() + column * size, area.top() + row * size};
        sprites.draw_tile(canvas, sprite_at(row),
                          Box::from_corner(corner, {std::min(size, area.right() - corner.x),
                                                    std::min(size, area.bottom() - corner.y)}));
      }
    }
  }
};

}  // namespace

void draw_entities(const Canvas& canvas, const Sprites& sprites, const level::Level& level,
                   const sim::State& state, double blend, Depth depth) {
  // A picture may be larger than its entity's box.
  const Box reach{canvas.view.centre, canvas.view.half + Vec{2, 2} * sim::tile_size};
  for (std::size_t index = 0; index < state.actors.size(); ++index) {
    const sim::Actor& actor = state.actors[index];
    const sim::Entity& entity = level.world.entities[index];
    const bool is_water = entity.is<sim::Water>();
    if (is_water != (depth == Depth::over_player) || !actor.is_present() ||
        level.art.entity_has_art[index] ||
        !(actor.box.overlaps(reach) || entity.is<sim::Teleport>())) {
      continue;
    }
    const int head_start = is_water ? 0 : static_cast<int>(index % 16) * 7;
    std::visit(Look{canvas, sprites, actor,
                    Box{actor.box.centre - actor.moved * (1 - blend), actor.box.half},
                    state.tick + head_start, state.player.position},
               entity.kind);
  }
}

void draw_bullets(const Canvas& canvas, const Sprites& sprites, const sim::State& state,
                  double blend) {
  for (const sim::Bullet& bullet : state.bullets) {
    sprites.draw(canvas, {Thing::bullet, (bullet.from_player ? 0 : 2) + frame_at(bullet.age, 3, 2)},
                 bullet.position - bullet.velocity * (1 - blend) + Vec{0, 4 * art_pixel});
  }
}

}  // namespace cliffhop::sdl
