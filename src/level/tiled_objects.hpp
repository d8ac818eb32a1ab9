#pragma once

#include "level/tiled_tilesets.hpp"

namespace cliffhop::level {

// Turns object layers into sprites and entities.
class Objects {
 public:
  Objects(Loading& loading, Tilesets& tilesets, const GidTable& map_gids)
      : loading_(loading), tilesets_(tilesets), map_gids_(map_gids) {}

  // Returns the layer's art, and keeps its entities for place_entities().
  SpriteLayer read_layer(const Node& layer, Vec offset, bool visible);

  // Adds the entities to the world, whose top left corner is at `corner` in the map's pixels.
  void place_entities(Vec corner);

 private:
  struct Template {
    Template(Loading& loading, const std::string& path) : document(loading, path) {}
    Document document;
    GidTable gids;
  };

  // An object, then the templates and the tile that supply what it leaves out.
  struct Object {
    std::vector<Node> sources;
    std::optional<GidTable::Found> tile;
    Node tile_description;

    std::string_view class_name() const;
    Node with(const char* key) const;
    Node property(std::string_view name) const;
  };

  struct Pending {
    Object object;
    sim::EntityKind kind;
    Box box;
    bool has_art;
  };

  Object inherit(const Node& node);
  Box bounds_of(const Object& object) const;
  Vec target_of(const Pending& entity) const;

  Loading& loading_;
  Tilesets& tilesets_;
  const GidTable& map_gids_;
  std::map<std::string, Template> templates_;
  std::vector<Pending> entities_;
  std::map<std::string_view, Vec> centres_by_id_;
  Allowance objects_{limits::entities, "objects"};
};

}  // namespace cliffhop::level
