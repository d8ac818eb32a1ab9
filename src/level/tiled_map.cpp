// Tiled maps: the map's own settings, and its tree of layers.
#include <array>
#include <cmath>

#include "level/dress.hpp"
#include "level/tiled_data.hpp"
#include "level/tiled_objects.hpp"

namespace cliffhop::level {
namespace {

// What a group hands down to the layers in it.
struct Context {
  LayerStyle style;
  bool visible = true;
  sim::Cell meaning = sim::Cell::air;
  int depth = 0;
};

struct Meaning {
  std::string_view name;
  sim::Cell cell;
};
constexpr auto meanings = std::to_array<Meaning>({{"collisions", sim::Cell::solid},
                                                  {"collision", sim::Cell::solid},
                                                  {"ladder", sim::Cell::ladder},
                                                  {"ladders", sim::Cell::ladder},
                                                  {"oneway", sim::Cell::one_way},
                                                  {"spikes", sim::Cell::spikes}});

// A property says more than a name or a class does.
sim::Cell meaning_of(const Node& layer, sim::Cell inherited) {
  sim::Cell found = inherited;
  for (const auto& [name, cell] : meanings) {
    if (simplified(layer.text("name")) == name || simplified(layer.class_name()) == name) {
      found = cell;
    }
  }
  for (const auto& [name, cell] : meanings) {
    if (const Node property = layer.property(name)) {
      found = property.flag("value", true) ? cell : found == cell ? sim::Cell::air : found;
    }
  }
  return found;
}

Context within(Context context, const Node& layer) {
  if (++context.depth > limits::nesting) {
    layer.fail("groups nest deeper than the limit of ", limits::nesting, ". Flatten them.");
  }
  const auto factor = [&](const char* key, double outer) {
    return std::clamp(outer * layer.number(key, 1), -1e3, 1e3);
  };
  LayerStyle& style = context.style;
  style.offset = style.offset + Vec{layer.number("offsetx", 0), layer.number("offsety", 0)};
  style.parallax = {factor("parallaxx", style.parallax.x), factor("parallaxy", style.parallax.y)};
  style.opacity *= std::clamp(layer.number("opacity", 1), 0.0, 1.0);
  style.tint = style.tint * layer.colour("tintcolor").value_or(Colour{});
  context.visible = context.visible && layer.flag("visible", true);
  context.meaning = meaning_of(layer, context.meaning);
  return context;
}

Rect united(Rect a, Rect b) {
  if (a.width == 0 || b.width == 0) {
    return a.width == 0 ? b : a;
  }
  const int x = std::min(a.x, b.x);
  const int y = std::min(a.y, b.y);
  return {x, y, std::max(a.x + a.width, b.x + b.width) - x,
          std::max(a.y + a.height, b.y + b.height) - y};
}

std::int64_t cells_in(Rect area) { return std::int64_t{area.width} * area.height; }

// Calls `use` with the column, row and tile of each cell that is not empty.
template <class Use>
void for_each_tile(const TileLayer& layer, Use use) {
  auto cell = layer.cells.begin();
  for (int row = layer.area.y; row < layer.area.y + layer.area.height; ++row) {
    for (int column = layer.area.x; column < layer.area.x + layer.area.width; ++column, ++cell) {
      if (!cell->empty()) {
        use(column, row, *cell);
      }
    }
  }
}

class MapReader {
 public:
  MapReader(Loading& loading, const Node& map) : loading_(loading), map_(map) {}

  void read() {
    read_settings();
    gids_ = tilesets_.read_all(map_);
    read_layers(map_, {});
    if (is_infinite_ && area_.width == 0) {
      area_ = {0, 0, 1, 1};
    }
    loading_.set_size(map_.place(), area_.width, area_.height, art_.cell_size);
    place_layers();
    if (theme_) {
      choose_theme(loading_, theme_.place(), theme_.text("value"));
      dress(loading_);
    }
  }

 private:
  struct Pending {
    Layer layer;
    Context context;
  };

  Rect size_of(const Node& node) const {
    constexpr int most = 1'000'000'000;
    const Rect size{0, 0, node.whole("width", 0, most), node.whole("height", 0, most)};
    check_size(node.place(), size.width, size.height);
    return size;
  }

  void read_settings() {
    const std::string orientation = lower(map_.text("orientation"));
    if (!orientation.empty() && orientation != "orthogonal") {
      map_.fail("the map's orientation is ", quote(orientation), ". Only orthogonal maps open.");
    }
    is_infinite_ = map_.flag("infinite", false);
    area_ = is_infinite_ ? Rect{} : size_of(map_);
    art_.cell_size = Rect{0, 0, map_.whole("tilewidth", 1, limits::image_side),
                          map_.whole("tileheight", 1, limits::image_side)}
                         .size();
    art_.background = map_.colour("backgroundcolor");
    art_.parallax_origin = {map_.number("parallaxoriginx", 0), map_.number("parallaxoriginy", 0)};
    const std::string order = lower(map_.text("renderorder"));
    art_.draws_leftward = order.starts_with("left");
    art_.draws_upward = order.ends_with("up");

    const sim::JumpReach usual;
    loading_.set_jump(map_.place(), {map_.property("jumpheight").number("value", usual.up),
                                     map_.property("jumpdistance").number("value", usual.across)});
    if (const Node title = map_.property("title")) {
      loading_.level.title = title.text("value");
    }
  }

  void read_layers(const Node& parent, const Context& outer) {
    for (const Node& node : parent.children()) {
      const std::string_view kind = node.name();
      if (kind != "group" && kind != "layer" && kind != "objectgroup" && kind != "imagelayer") {
        continue;
      }
      const Context context = within(outer, node);
      Layer layer{.style = context.style};
      if (kind == "group") {
        read_layers(node, context);
        continue;
      }
      if (kind == "layer") {
        layer.content = read_tile_layer(node);
      } else if (kind == "objectgroup") {
        layer.content = objects_.read_layer(node, context.style.offset, context.visible);
      } else if (const Node image = node.child("image"); !image.text("source").empty()) {
        layer.content = ImageLayer{tilesets_.read_image(image), node.flag("repeatx", false),
                                   node.flag("repeaty", false)};
      }
      layers_.push_back({std::move(layer), context});
    }
  }

  TileLayer read_cells(const Node& data, const Node& holder, const Node& owner, Rect area) {
    cells_.spend(owner, cells_in(area));
    TileLayer part{area, read_gids(data, holder, owner, static_cast<std::size_t>(cells_in(area)))};
    for (TileRef& cell : part.cells) {
      cell = cell.empty() ? TileRef{} : gids_.find(cell, owner).tile;
    }
    return part;
  }

  TileLayer read_tile_layer(const Node& node) {
    const Node data = node.child("data");
    if (!is_infinite_) {
      return read_cells(data, data, node, node.has("width") ? size_of(node) : area_);
    }
    if (!data.child("chunk") && !trim(data.xml().child_value()).empty()) {
      node.fail("the map is infinite, but the layer has no chunks. Save it again in Tiled.");
    }
    // As in Tiled, an infinite map covers the blocks of 16 x 16 cells that hold a tile.
    std::vector<TileLayer> chunks;
    TileLayer layer;
    for (const Node& chunk : data.children("chunk")) {
      constexpr int farthest = 500'000'000;
      Rect area = size_of(chunk);
      area.x = chunk.whole("x", -farthest, farthest);
      area.y = chunk.whole("y", -farthest, farthest);
      for_each_tile(chunks.emplace_back(read_cells(data, chunk, chunk, area)),
                    [&](int column, int row, TileRef) {
                      layer.area = united(layer.area, {column & ~15, row & ~15, 16, 16});
                    });
    }
    area_ = united(area_, layer.area);
    check_size(node.place(), std::max(area_.width, 1), std::max(area_.height, 1));
    cells_.spend(node, cells_in(layer.area));
    layer.cells.resize(static_cast<std::size_t>(cells_in(layer.area)));
    for (const TileLayer& chunk : chunks) {
      for_each_tile(chunk, [&](int column, int row, TileRef tile) {
        layer.cells[layer.index(column, row)] = tile;
      });
      cells_.give_back(cells_in(chunk.area));
    }
    return layer;
  }

  void give_meaning(const TileLayer& tiles, const Context& context) const {
    sim::World& world = loading_.level.world;
    const Vec shift = context.style.offset / art_.cell_size;
    const Vec whole_shift{std::floor(shift.x + 0.5), std::floor(shift.y + 0.5)};
    for_each_tile(tiles, [&](int column, int row, TileRef) {
      const Vec at = Vec{1.0 * column, 1.0 * row} + whole_shift;
      if (at.x >= 0 && at.y >= 0 && at.x < world.width && at.y < world.height) {
        sim::Cell& cell = world.cells[world.index(static_cast<int>(at.x), static_cast<int>(at.y))];
        cell = cell == sim::Cell::solid ? cell : context.meaning;
      }
    });
  }

  // Moves everything so that the map's first cell is (0, 0), and widens the picture as Tiled does.
  void place_layers() {
    const Vec corner = Vec{1.0 * area_.x, 1.0 * area_.y} * art_.cell_size;
    const Rect grid = art_.bounds;
    const auto pixels = [](double at) { return static_cast<int>(std::clamp(at, -1e8, 1e8)); };
    for (auto& [layer, context] : layers_) {
      const Vec offset = layer.style.offset;
      for (const Vec rounded : {Vec{std::floor(offset.x), std::floor(offset.y)},
                                Vec{std::ceil(offset.x), std::ceil(offset.y)}}) {
        art_.bounds =
            united(art_.bounds, {pixels(rounded.x), pixels(rounded.y), grid.width, grid.height});
      }
      if (auto* const tiles = std::get_if<TileLayer>(&layer.content)) {
        tiles->area.x -= area_.x;
        tiles->area.y -= area_.y;
        if (context.meaning != sim::Cell::air) {
          give_meaning(*tiles, context);
        }
      } else {
        layer.style.offset = offset - corner;
      }
      const bool is_dressed = theme_ && context.meaning != sim::Cell::air &&
                              std::holds_alternative<TileLayer>(layer.content);
      if (context.visible && !is_dressed) {
        art_.layers.push_back(std::move(layer));
      }
    }
    art_.parallax_origin = art_.parallax_origin - corner;
    objects_.place_entities(corner);
  }

  Loading& loading_;
  Node map_;
  Node theme_ = map_.property("theme");
  Art& art_ = loading_.level.art;
  Tilesets tilesets_{loading_};
  GidTable gids_;
  Objects objects_{loading_, tilesets_, gids_};
  Allowance cells_{limits::layer_cells, "cells in tile layers"};
  bool is_infinite_ = false;
  Rect area_;  // In the map's own cells.
  std::vector<Pending> layers_;
};

}  // namespace

Loaded load_tiled(Loading loading, const std::string& path) {
  loading.level.title = stem_of(path);
  loading.level.world.rules = sim::Rules::adventure;
  const Document document(loading, path);
  MapReader(loading, document.root("map")).read();
  if (std::ranges::all_of(loading.level.world.cells,
                          [](sim::Cell cell) { return cell == sim::Cell::air; })) {
    loading.warn(
        Place{path}.say("there is nothing to stand on. Name a tile layer \"collisions\"."));
  }
  return std::move(loading).finish(path, std::nullopt);
}

}  // namespace cliffhop::level
