#include "level/stamps.hpp"

#include <algorithm>
#include <cmath>

namespace cliffhop::level {
namespace {

// The cells of `size`, counted from zero, that meet the stretch and lie within [low, high).
struct Range {
  int first;
  int count;

  Range(double from, double to, double size, double low, double high)
      : first(static_cast<int>(std::clamp(std::floor(from / size), low, high))),
        count(static_cast<int>(std::clamp(std::ceil(to / size), low, high)) - first) {}
  int at(int step, bool backward) const { return first + (backward ? count - 1 - step : step); }
};

struct LayerStamper {
  const Art& art;
  const LayerStyle& style;
  Vec shift;
  Box visible;  // The view, before the shift.
  const View& view;
  const std::function<void(const Stamp&)>& draw;

  const Tile& showing(TileRef ref) const {
    const Tile& tile = art.tiles[ref.index()];
    if (tile.frames.empty()) {
      return tile;
    }
    const std::int64_t time = view.time_ms % tile.frames.back().ends_at_ms;
    return art.tiles[std::ranges::upper_bound(tile.frames, time, {}, &Frame::ends_at_ms)->tile];
  }

  void emit(Stamp stamp) const {
    stamp.box.centre = stamp.box.centre + shift;
    stamp.tint = stamp.tint * style.tint;
    stamp.opacity = style.opacity;
    draw(stamp);
  }

  // A tile stands on the bottom left corner of its cell.
  void emit_cell(TileRef ref, Vec corner) const {
    const Tile& tile = showing(ref);
    const Vec half = tile.size * 0.5;
    const bool flip_x = ref.has(TileRef::flip_x);
    const bool flip_y = ref.has(TileRef::flip_y);
    const Vec foot = corner + tile.offset;
    if (ref.has(TileRef::flip_diagonal)) {
      emit({tile.image,
            tile.source,
            {foot + Vec{half.y, -half.x}, half},
            90,
            flip_y,
            !flip_x,
            tile.tint});
    } else {
      emit({tile.image,
            tile.source,
            {foot + Vec{half.x, -half.y}, half},
            0,
            flip_x,
            flip_y,
            tile.tint});
    }
  }

  bool is_open_door(int column, int row) const {
    return view.play && !view.play->state.cleared.empty() && style.parallax == Vec{1, 1} &&
           sim::is_cleared(view.play->world, view.play->state, column, row);
  }

  // Returns whether the sprite shows. Its art is taken to face right.
  bool follow_entity(const Sprite& sprite, Stamp& stamp) const {
    if (!view.play || !sprite.entity) {
      return true;
    }
    const sim::Actor& actor = view.play->state.actors[*sprite.entity];
    const Vec travelled = actor.box.centre - actor.moved * (1 - view.play->blend) - actor.home;
    stamp.box.centre = stamp.box.centre + travelled * art.cell_size * (1.0 / sim::tile_size);
    stamp.flip_x = actor.health > 0 ? actor.faces_left : stamp.flip_x;
    stamp.tint = actor.flash > 0 ? Colour{255, 60, 60} : stamp.tint;
    return actor.is_present();
  }

  void operator()(const TileLayer& layer) const {
    const Rect& area = layer.area;
    const Box reach{visible.centre, visible.half + Vec{art.overhang, art.overhang}};
    const Range columns(reach.left(), reach.right(), art.cell_size.x, area.x, area.x + area.width);
    const Range rows(reach.top(), reach.bottom(), art.cell_size.y, area.y, area.y + area.height);
    for (int down = 0; down < rows.count; ++down) {
      const int row = rows.at(down, art.draws_upward);
      for (int across = 0; across < columns.count; ++across) {
        const int column = columns.at(across, art.draws_leftward);
        if (const TileRef ref = layer.cells[layer.index(column, row)];
            !ref.empty() && !is_open_door(column, row)) {
          emit_cell(ref, Vec{1.0 * column, row + 1.0} * art.cell_size);
        }
      }
    }
  }

  void operator()(const SpriteLayer& layer) const {
    for (const Sprite& sprite : layer) {
      const double reach = sprite.box.half.x + sprite.box.half.y;
      Stamp stamp{.box = sprite.box,
                  .degrees = sprite.degrees,
                  .flip_x = sprite.tile.has(TileRef::flip_x),
                  .flip_y = sprite.tile.has(TileRef::flip_y)};
      if (follow_entity(sprite, stamp) && visible.overlaps({stamp.box.centre, {reach, reach}}) &&
          !(sprite.is_player && view.in_play)) {
        const Tile& tile = showing(sprite.tile);
        stamp.image = tile.image;
        stamp.source = tile.source;
        emit(stamp);
      }
    }
  }

  void operator()(const ImageLayer& layer) const {
    const Image& image = art.images[layer.image];
    const Rect whole{0, 0, image.width, image.height};
    const auto copies = [](double from, double to, double size, bool repeats) {
      return repeats ? Range(from, to, size, -1e9, 1e9) : Range(from, to, size, 0, 1);
    };
    const Range columns = copies(visible.left(), visible.right(), image.width, layer.repeat_x);
    const Range rows = copies(visible.top(), visible.bottom(), image.height, layer.repeat_y);
    for (int row = rows.first; row < rows.first + rows.count; ++row) {
      for (int column = columns.first; column < columns.first + columns.count; ++column) {
        emit({layer.image, whole,
              Box::from_corner(Vec{1.0 * column, 1.0 * row} * whole.size(), whole.size())});
      }
    }
  }
};

}  // namespace

void for_each_stamp(const Art& art, const View& view,
                    const std::function<void(const Stamp&)>& draw) {
  for (const Layer& layer : art.layers) {
    Vec shift = layer.style.offset;
    if (view.in_play) {
      shift = shift + (view.box.centre - art.parallax_origin) * (Vec{1, 1} - layer.style.parallax);
    }
    const Box visible{view.box.centre - shift, view.box.half};
    std::visit(LayerStamper{art, layer.style, shift, visible, view, draw}, layer.content);
  }
}

}  // namespace cliffhop::level
