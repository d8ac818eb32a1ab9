#include "level/tiled_objects.hpp"

#include <cmath>
#include <numbers>

#include "level/entity_details.hpp"
#include "level/tiled_data.hpp"

namespace cliffhop::level {
namespace {

Vec turned(Vec vec, double degrees) {
  const double radians = degrees * std::numbers::pi / 180;
  const double cos = std::cos(radians);
  const double sin = std::sin(radians);
  return {vec.x * cos - vec.y * sin, vec.x * sin + vec.y * cos};
}

// The upright box around a turned one.
Box around(const Box& box, double degrees) {
  const Vec one = turned(box.half, degrees);
  const Vec other = turned(box.half * Vec{1, -1}, degrees);
  return {
      box.centre,
      {std::max(std::abs(one.x), std::abs(other.x)), std::max(std::abs(one.y), std::abs(other.y))}};
}

Box around_points(const Node& object, std::string_view points) {
  Vec low{limits::coordinate, limits::coordinate};
  Vec high = low * -1;
  do {
    const std::string_view pair = take_word(points);
    const auto x = parse_number<double>(pair.substr(0, pair.find(',')));
    const auto y = parse_number<double>(pair.substr(pair.find(',') + 1));
    if (!x || !y || !(std::abs(*x) + std::abs(*y) <= limits::coordinate)) {
      object.fail(quote(pair), " is not a point. Write it as 12,34.");
    }
    low = {std::min(low.x, *x), std::min(low.y, *y)};
    high = {std::max(high.x, *x), std::max(high.y, *y)};
  } while (!points.empty());
  return Box::from_corner(low, high - low);
}

}  // namespace

Node Objects::Object::with(const char* key) const {
  const auto found =
      std::ranges::find_if(sources, [&](const Node& node) { return !node.text(key).empty(); });
  return found == sources.end() ? sources.front() : *found;
}

Node Objects::Object::property(std::string_view name) const {
  for (const Node& source : sources) {
    if (const Node found = source.property(name)) {
      return found;
    }
  }
  return tile_description.property(name);
}

std::string_view Objects::Object::class_name() const {
  for (const Node& source : sources) {
    if (!source.class_name().empty()) {
      return source.class_name();
    }
  }
  return tile_description.class_name();
}

Objects::Object Objects::inherit(const Node& node) {
  Object object;
  const GidTable* gids = &map_gids_;
  for (Node source = node;;) {
    loading_.nodes.spend(node, object.sources.empty() ? 0 : 1);
    object.sources.push_back(source);
    if (const TileRef gid = gid_of(source); !object.tile && !gid.empty()) {
      const GidTable::Found& tile = object.tile.emplace(gids->find(gid, source));
      if (const auto found = tile.tileset.descriptions.find(tile.id);
          found != tile.tileset.descriptions.end()) {
        object.tile_description = found->second;
      }
    }
    if (source.text("template").empty()) {
      return object;
    }
    if (std::ssize(object.sources) > limits::nesting) {
      source.fail("the template ", quote(source.text("template")),
                  " includes itself, or nests deeper than the limit of ", limits::nesting,
                  ". Remove the reference.");
    }
    const std::string path = source.file("template", loading_.files);
    const auto [entry, is_new] = templates_.try_emplace(path, loading_, path);
    const Node root = entry->second.document.root("template");
    if (is_new) {
      entry->second.gids = tilesets_.read_all(root);
    }
    gids = &entry->second.gids;
    source = root.child("object");
    if (!source) {
      root.fail("the template has no object. Save it again in Tiled.");
    }
  }
}

// Relative to the object's position, and before it is turned.
Box Objects::bounds_of(const Object& object) const {
  Vec size;
  for (const Node& source : object.sources) {  // As in Tiled, half a size overrides nothing.
    if (size.x == 0 || size.y == 0) {
      size = {source.number("width", 0), source.number("height", 0)};
    }
  }
  if (size.x < 0 || size.y < 0) {
    object.sources.front().fail("the object's size is negative. Flip it instead.");
  }
  if (object.tile) {
    const Tileset& tileset = object.tile->tileset;
    const Vec natural = loading_.level.art.tiles[object.tile->tile.index()].source.size();
    size = {size.x > 0 ? size.x : natural.x, size.y > 0 ? size.y : natural.y};
    const Vec drawn = tileset.keeps_aspect ? fit_within(natural, size) : size;
    return {size * (Vec{0.5, 0.5} - tileset.anchor) + tileset.offset * drawn / natural,
            drawn * 0.5};
  }
  for (const Node& source : object.sources) {
    for (const char* const shape : {"polygon", "polyline"}) {
      if (const Node outline = source.child(shape)) {
        return around_points(source, outline.text("points"));
      }
    }
  }
  // A point stands for a tile around it.
  return size == Vec{} ? Box{{}, loading_.level.art.cell_size * 0.5} : Box::from_corner({}, size);
}

SpriteLayer Objects::read_layer(const Node& layer, Vec offset, bool visible) {
  std::multimap<double, Sprite> in_drawing_order;
  const bool by_height = layer.text("draworder") != "index";
  for (const Node& node : layer.children("object")) {
    objects_.spend(node, 1);
    const Object object = inherit(node);
    const Vec position{node.number("x", 0), node.number("y", 0)};
    const double degrees = object.with("rotation").number("rotation", 0);
    Box box = bounds_of(object);
    box.centre = position + turned(box.centre, degrees);
    centres_by_id_[node.text("id")] = box.centre + offset;

    const std::string_view name = object.class_name();
    const auto kind = name.empty() ? std::nullopt : loading_.kind_named(node.place(), name);
    const bool has_art = object.tile && visible && object.with("visible").flag("visible", true);
    if (has_art) {
      const bool is_player = kind && std::holds_alternative<sim::PlayerStart>(*kind);
      const auto entity =
          kind ? std::optional(static_cast<std::uint32_t>(entities_.size())) : std::nullopt;
      in_drawing_order.emplace(by_height ? position.y : 0,
                               Sprite{object.tile->tile, box, degrees, is_player, entity});
    }
    if (kind) {
      entities_.push_back(
          {object, *kind, around({box.centre + offset, box.half}, degrees), has_art});
    }
  }
  SpriteLayer sprites;
  for (const auto& [height, sprite] : in_drawing_order) {
    sprites.push_back(sprite);
  }
  return sprites;
}

// In the map's pixels: the object that "target" refers to, or the tile at "targetX", "targetY".
Vec Objects::target_of(const Pending& entity) const {
  if (const Node target = entity.object.property("target"); target && target.text("value") != "0") {
    const auto found = centres_by_id_.find(target.text("value"));
    if (found == centres_by_id_.end()) {
      target.fail("no object has the ID ", quote(target.text("value")), ". Pick the target again.");
    }
    return found->second;
  }
  const Vec cell = loading_.level.art.cell_size;
  const auto along = [&](std::string_view name, double size, double own) {
    const Node tile = entity.object.property(name);
    return tile ? (tile.number("value") + 0.5) * size : own;
  };
  return {along("targetx", cell.x, entity.box.centre.x),
          along("targety", cell.y, entity.box.centre.y)};
}

void Objects::place_entities(Vec corner) {
  const Vec scale = Vec{sim::tile_size, sim::tile_size} / loading_.level.art.cell_size;
  for (const Pending& pending : entities_) {
    const Object& object = pending.object;
    sim::Entity entity{pending.kind,
                       {(pending.box.centre - corner) * scale, pending.box.half * scale}};
    if (Vec* const target = entity.target()) {
      *target = (target_of(pending) - corner) * scale;
    }
    read_details(entity.kind,
                 [&](const char* name) { return Detail{object.property(name), "value"}; });
    loading_.add_entity(object.sources.front().place(), std::move(entity), pending.has_art);
  }
}

}  // namespace cliffhop::level
