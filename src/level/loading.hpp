#pragma once

#include <set>

#include "level/allowance.hpp"
#include "level/entity_names.hpp"
#include "level/level.hpp"
#include "level/limits.hpp"

namespace cliffhop::level {

// A level on its way in: what the readers of all formats fill, and the checks that they share.
class Loading {
 public:
  Loading(const FileSource& source, const FileSource& data) : files(source), game_data(data) {}

  const FileSource& files;
  const FileSource& game_data;
  Level level;

  Allowance document_bytes{limits::document_bytes, "bytes of XML and JSON"};
  Allowance json_data_bytes{limits::json_data_bytes, "bytes of JSON values"};
  Allowance nodes{limits::nodes, "elements and attributes"};

  void warn(std::string warning);

  // Makes the world that many cells of air, and the art as large.
  void set_size(const Place& place, std::int64_t width, std::int64_t height, Vec cell_size);
  void set_jump(const Place& place, sim::JumpReach reach);

  // Returns the image's index in the art.
  std::size_t add_image(Image image);

  // Adds a tile for each cell of a sheet, and returns the index of the first.
  std::size_t add_sheet(Image image, int columns, int rows);

  // Looks the name up, and warns the first time that it is unknown.
  std::optional<sim::EntityKind> kind_named(const Place& place, std::string_view name);
  void add_entity(const Place& place, sim::Entity entity, bool has_art = false);

  // Puts the player at the level's start, or failing that near `fallback`.
  Loaded finish(const std::string& path, std::optional<Vec> fallback) &&;

 private:
  std::vector<std::string> warnings_;
  std::set<std::string> unknown_names_;
  Allowance pixels_{limits::pixels, "pixels of images"};
  Allowance image_bytes_{limits::image_bytes, "bytes of images"};
  Allowance entities_{limits::entities, "entities"};
  Allowance entity_text_bytes_{limits::entity_text_bytes, "bytes of messages"};
};

void check_size(const Place& place, std::int64_t width, std::int64_t height);

Loaded load_classic(Loading loading, const std::string& path);
Loaded load_tiled(Loading loading, const std::string& path);
Loaded load_text_folder(Loading loading, const std::string& map_path);

}  // namespace cliffhop::level
