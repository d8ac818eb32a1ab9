#include "terminal/world_view.hpp"

#include <algorithm>
#include <cmath>

#include "sim/actors.hpp"
#include "terminal/glyphs.hpp"

namespace cliffhop::terminal {
namespace {

using sim::Vec;

// A character is about twice as tall as it is wide, but a typed level is shown as it was typed.
int columns_per_tile(const level::Level& level) { return level.typed.empty() ? 2 : 1; }

Vec cell_size(const level::Level& level) {
  return {1.0 * sim::tile_size / columns_per_tile(level), sim::tile_size};
}

int nearest(double value) { return static_cast<int>(std::floor(value + 0.5)); }

class WorldView {
 public:
  WorldView(Canvas& canvas, const app::Game& game)
      : canvas_(canvas),
        game_(game),
        level_(game.run().source().level),
        state_(game.run().state()),
        scale_(columns_per_tile(level_)),
        cell_(cell_size(level_)),
        origin_{nearest(game.view_at(1).left() / cell_.x),
                nearest(game.view_at(1).top() / cell_.y) - 1} {}

  void draw() {
    draw_cells();
    // What can hurt or move goes over what cannot.
    draw_entities(false);
    const Vec half = sim::player_half(level_.world.rules);
    if (const auto ghost = game_.ghost_at(1)) {
      fill({ghost->position, half}, ghost_look, false);
    }
    draw_entities(true);
    for (const sim::Bullet& bullet : state_.bullets) {
      fill({bullet.position, sim::Bullet::half}, bullet_look(bullet), game_.shows_hitboxes());
    }
    fill({state_.player.position, half}, player_look(state_.player), game_.shows_hitboxes());
  }

 private:
  void put(Spot in_world, const Look& look, int part) {
    const auto index = static_cast<std::size_t>(part) % look.wide.size();
    const char32_t glyph = scale_ == 1 ? look.narrow : look.wide[index];
    const Spot spot{in_world.x - origin_.x, in_world.y - origin_.y};
    if (glyph != U' ' && spot.y > 0 && spot.y < canvas_.height() - 1) {
      canvas_.put(spot, glyph, look.ink);
    }
  }

  Look tile_look(int column, int row) const {
    const sim::World& world = level_.world;
    const bool is_surface = world.at(column, row - 1) != sim::Cell::solid;
    Look look =
        cell_look(world.at(column, row), is_surface, level_.art.theme, canvas_.format().unicode);
    if (!level_.typed.empty()) {
      const std::size_t cell = world.index(column, row);
      const char digit = level_.typed.colour(cell);
      look.narrow = level_.typed.letters[cell];
      look.ink = digit == ' ' ? look.ink : palette_ink(digit);
    }
    return look;
  }

  void draw_cells() {
    const sim::World& world = level_.world;
    const int right = std::min(origin_.x + canvas_.width(), world.width * scale_);
    const int bottom = std::min(origin_.y + canvas_.height(), world.height);
    for (int y = std::max(origin_.y, 0); y < bottom; ++y) {
      for (int x = std::max(origin_.x, 0); x < right; ++x) {
        if (!sim::is_cleared(world, state_, x / scale_, y)) {
          put({x, y}, tile_look(x / scale_, y), x);
        }
      }
    }
  }

  void draw_door(Vec target) {
    const Spot tile{sim::tile_of(target.x), sim::tile_of(target.y)};
    if (!level_.world.contains(tile.x, tile.y) ||
        level_.world.at(tile.x, tile.y) == sim::Cell::air ||
        sim::is_cleared(level_.world, state_, tile.x, tile.y)) {
      return;
    }
    Look look = door_look;
    look.narrow = tile_look(tile.x, tile.y).narrow;
    for (int part = 0; part < scale_; ++part) {
      put({tile.x * scale_ + part, tile.y}, look, part);
    }
  }

  void draw_entities(bool lively) {
    for (std::size_t index = 0; index < state_.actors.size(); ++index) {
      const sim::Entity& entity = level_.world.entities[index];
      const sim::Actor& actor = state_.actors[index];
      const bool is_platform = entity.is<sim::MovingPlatform>();
      if (!actor.is_present() ||
          lively != (sim::is_enemy(entity.kind) || is_platform || entity.is<sim::FallingSpike>())) {
        continue;
      }
      if (const auto* const button = std::get_if<sim::Button>(&entity.kind)) {
        draw_door(button->target);
      }
      sim::Box box = actor.box;
      if (is_platform) {
        // Exactly one row under its rider, at any height.
        box.centre.y = box.top() - sim::player_half(level_.world.rules).y + sim::tile_size;
      }
      fill(box, entity_look(entity.kind, actor), game_.shows_hitboxes());
    }
  }

  void fill(const sim::Box& box, Look look, bool marked) {
    look.ink.inverse = look.ink.inverse || marked;
    const Vec centre = box.centre / cell_;
    const Vec size = box.half * 2 / cell_;
    const int width = std::max(nearest(size.x), scale_ == 1 ? 1 : width_of(look.wide));
    const int height = std::max(nearest(size.y), 1);
    const Spot first{nearest(centre.x - width / 2.0), nearest(centre.y - height / 2.0)};
    const int right = std::min(first.x + width, origin_.x + canvas_.width());
    const int bottom = std::min(first.y + height, origin_.y + canvas_.height());
    for (int y = std::max(first.y, origin_.y); y < bottom; ++y) {
      for (int x = std::max(first.x, origin_.x); x < right; ++x) {
        put({x, y}, look, x - first.x);
      }
    }
  }

  Canvas& canvas_;
  const app::Game& game_;
  const level::Level& level_;
  const sim::State& state_;
  int scale_;
  Vec cell_;     // In units.
  Spot origin_;  // The canvas's corner, in cells from the level's.
};

}  // namespace

Vec view_size(const Format& format, const level::Level& level) {
  return Vec{1.0 * format.width, 1.0 * std::max(format.height - 2, 1)} * cell_size(level);
}

void draw_world(Canvas& canvas, const app::Game& game) { WorldView(canvas, game).draw(); }

}  // namespace cliffhop::terminal
