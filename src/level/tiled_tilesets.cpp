#include "level/tiled_tilesets.hpp"

namespace cliffhop::level {
namespace {

constexpr int largest = limits::image_side;

Vec anchor_of(const Node& tileset) {
  const std::string name = lower(tileset.text("objectalignment"));
  if (name.empty() || name == "unspecified") {
    return {0, 1};
  }
  const double x = name.ends_with("left") ? 0 : name.ends_with("right") ? 1 : 0.5;
  const double y = name.starts_with("top") ? 0 : name.starts_with("bottom") ? 1 : 0.5;
  return {x, y};
}

TileRef tile_in(const Tileset& tileset, std::uint32_t id) {
  return id < tileset.tiles.size() ? tileset.tiles[id] : TileRef{};
}

std::uint32_t id_of(const Node& node, const char* key) {
  return static_cast<std::uint32_t>(node.whole(key, 0, limits::tiles));
}

}  // namespace

Vec fit_within(Vec size, Vec room) { return size * std::min(room.x / size.x, room.y / size.y); }

GidTable::Found GidTable::find(TileRef gid, const Node& where) const {
  const std::uint32_t number = gid.bits & TileRef::number_mask;
  if (const auto after = tilesets_.upper_bound(number); after != tilesets_.begin()) {
    const auto& [first, tileset] = *std::prev(after);
    if (const TileRef tile = tile_in(*tileset, number - first); !tile.empty()) {
      return {*tileset, number - first, {tile.bits | (gid.bits & TileRef::flips)}};
    }
  }
  where.fail("the ", where.name(), " uses tile ", number,
             ", which is in no tileset. Add the tileset, or erase the tile.");
}

GidTable Tilesets::read_all(const Node& owner) {
  GidTable table;
  for (const Node& node : owner.children("tileset")) {
    const auto first = static_cast<std::uint32_t>(node.whole("firstgid", 1, TileRef::number_mask));
    if (!node.has("source")) {
      table.add(first, read(node));
      continue;
    }
    const std::string path = node.file("source", loading_.files);
    const Tileset*& known = external_[path];
    if (known == nullptr) {
      known = &read(documents_.emplace_back(loading_, path).root("tileset"));
    }
    table.add(first, *known);
  }
  return table;
}

std::size_t Tilesets::read_image(const Node& image) {
  if (image.child("data")) {
    image.fail("the image is stored inside the file. Save it as a PNG file and refer to that.");
  }
  const std::string path = image.file("source", loading_.files);
  const auto [entry, is_new] = images_.try_emplace(join(image.text("trans"), "|", path));
  if (is_new) {
    Image loaded = load_image(loading_.files, path);
    loaded.transparent = image.colour("trans");
    entry->second = loading_.add_image(std::move(loaded));
  }
  return entry->second;
}

const Tileset& Tilesets::read(const Node& node) {
  Tileset& tileset = tilesets_.emplace_back();
  tileset.anchor = anchor_of(node);
  tileset.keeps_aspect = node.text("fillmode") == "preserve-aspect-fit";
  const Node offset = node.child("tileoffset");
  tileset.offset = {offset.number("x", 0), offset.number("y", 0)};
  tileset.fills_cell = node.text("tilerendersize") == "grid";

  const bool is_sheet =
      !node.child("image").text("source").empty() || node.child("image").child("data");
  if (is_sheet) {
    cut_sheet(node, tileset);
  }
  for (const Node& tile : node.children("tile")) {
    tileset.descriptions[id_of(tile, "id")] = tile;
    if (!is_sheet && tile.child("image")) {
      add_collection_tile(tile, tileset);
    }
  }
  for (const auto& [id, tile] : tileset.descriptions) {
    if (const TileRef animated = tile_in(tileset, id); !animated.empty()) {
      animate(tile, animated, tileset);
    }
  }
  return tileset;
}

void Tilesets::cut_sheet(const Node& node, Tileset& tileset) {
  const int width = node.whole("tilewidth", 1, largest);
  const int height = node.whole("tileheight", 1, largest);
  const int margin = node.whole("margin", 0, largest, 0);
  const int spacing = node.whole("spacing", 0, largest, 0);
  const std::size_t index = read_image(node.child("image"));
  const Image& image = loading_.level.art.images[index];
  for (int y = margin; y + height <= image.height; y += height + spacing) {
    for (int x = margin; x + width <= image.width; x += width + spacing) {
      tile_count_.spend(node, 1);
      tileset.tiles.push_back(add_tile(tileset, index, {x, y, width, height}));
    }
  }
}

void Tilesets::add_collection_tile(const Node& tile, Tileset& tileset) {
  const std::size_t index = read_image(tile.child("image"));
  const Image& image = loading_.level.art.images[index];
  Rect source{tile.whole("x", 0, image.width - 1, 0), tile.whole("y", 0, image.height - 1, 0)};
  source.width = tile.whole("width", 1, image.width - source.x, image.width - source.x);
  source.height = tile.whole("height", 1, image.height - source.y, image.height - source.y);

  const std::uint32_t id = id_of(tile, "id");
  const std::int64_t skipped_ids =
      std::max<std::int64_t>(std::int64_t{id} - std::ssize(tileset.tiles), 0);
  tile_count_.spend(tile, skipped_ids + 1);
  tileset.tiles.resize(std::max<std::size_t>(tileset.tiles.size(), id + 1));
  tileset.tiles[id] = add_tile(tileset, index, source);
}

TileRef Tilesets::add_tile(const Tileset& tileset, std::size_t image, Rect source) {
  Art& art = loading_.level.art;
  Tile tile{image, source, source.size(), tileset.offset};
  if (tileset.fills_cell) {
    tile.size = tileset.keeps_aspect ? fit_within(tile.size, art.cell_size) : art.cell_size;
    tile.offset =
        tile.offset * tile.size / source.size() + (art.cell_size - tile.size) * Vec{0.5, -0.5};
  }
  art.tiles.push_back(tile);
  return TileRef::to(art.tiles.size() - 1);
}

void Tilesets::animate(const Node& tile, TileRef animated, const Tileset& tileset) {
  std::int64_t time = 0;
  for (const Node& frame : tile.child("animation").children("frame")) {
    const TileRef shown = tile_in(tileset, id_of(frame, "tileid"));
    if (shown.empty()) {
      frame.fail("the frame shows tile ", frame.text("tileid"),
                 ", which the tileset lacks. Remove the frame.");
    }
    time += std::max(frame.whole("duration", 0, 1'000'000'000), 1);
    loading_.level.art.tiles[animated.index()].frames.push_back({shown.index(), time});
  }
}

}  // namespace cliffhop::level
