#pragma once

#include <list>
#include <map>

#include "level/document.hpp"

namespace cliffhop::level {

// What tile objects need to know of a tileset, once its tiles are in the art.
struct Tileset {
  std::vector<TileRef> tiles;  // By local ID. A collection may have gaps.
  std::map<std::uint32_t, Node> descriptions;
  Vec anchor;  // The point of a tile that an object's position names, from (0, 0) to (1, 1).
  Vec offset;
  bool fills_cell = false;
  bool keeps_aspect = false;
};

// The tilesets of one map or template, by their first global tile ID.
class GidTable {
 public:
  struct Found {
    const Tileset& tileset;
    std::uint32_t id;
    TileRef tile;  // With the global ID's flips.
  };

  void add(std::uint32_t first_gid, const Tileset& tileset) { tilesets_[first_gid] = &tileset; }
  Found find(TileRef gid, const Node& where) const;

 private:
  std::map<std::uint32_t, const Tileset*> tilesets_;
};

// Brings tilesets and images into the art, each file once.
class Tilesets {
 public:
  explicit Tilesets(Loading& loading) : loading_(loading) {}

  // Reads the <tileset> children of a map or template.
  GidTable read_all(const Node& owner);

  // Reads an <image>, and returns its index in the art.
  std::size_t read_image(const Node& image);

 private:
  const Tileset& read(const Node& node);
  void cut_sheet(const Node& node, Tileset& tileset);
  void add_collection_tile(const Node& tile, Tileset& tileset);
  TileRef add_tile(const Tileset& tileset, std::size_t image, Rect source);
  void animate(const Node& tile, TileRef animated, const Tileset& tileset);

  Loading& loading_;
  Allowance tile_count_{limits::tiles, "tiles in tilesets"};
  std::list<Document> documents_;
  std::list<Tileset> tilesets_;
  std::map<std::string, const Tileset*> external_;
  std::map<std::string, std::size_t> images_;
};

// The largest size with the shape of `size` that fits in `room`.
Vec fit_within(Vec size, Vec room);

}  // namespace cliffhop::level
