#pragma once

#include <array>
#include <map>

#include "app/replay.hpp"
#include "assets/assets.hpp"
#include "base/error.hpp"
#include "level/level.hpp"
#include "level/stamps.hpp"

// Feeds any bytes to the readers. The property tests and the fuzzer share it.
namespace cliffhop::test {

// The disk, with some files replaced.
class Overlay : public DiskFiles {
 public:
  std::map<std::string, std::string> files;

  std::optional<std::string> find(const std::string& path) const override {
    return files.contains(path) ? path : DiskFiles::find(path);
  }
  std::string read(const std::string& path) const override {
    return files.contains(path) ? files.at(path) : DiskFiles::read(path);
  }
};

// A file under tests/levels/ to replace, and the level to open then; none for a replay.
struct Reader {
  std::string_view file;
  std::string_view level;
};

inline constexpr auto readers = std::to_array<Reader>({
    {"classic/yard.map", "classic/yard.map"},
    {"classic/yard.json", "classic/yard.map"},
    {"classic/yard.replay", ""},
    {"cave/map.txt", "cave"},
    {"cave/metadata.txt", "cave"},
    {"cave/colormap.txt", "cave"},
    {"tiled/everything.tmx", "tiled/everything.tmx"},
    {"tiled/everything.tmj", "tiled/everything.tmj"},
    {"tiled/infinite.tmx", "tiled/infinite.tmx"},
    {"tiled/parts/collection.tsj", "tiled/objects.tmx"},
    {"tiled/parts/door.tx", "tiled/templates.tmx"},
});

// A level must be playable and drawable: every stamp within its image.
inline bool is_sound(const level::Level& level) {
  sim::State state = sim::first_state(level.world);
  for (int tick = 0; tick < 30; ++tick) {
    sim::tick(level.world, state, {.right = true, .up = tick > 20, .jump = tick > 5});
  }
  bool sound = level.art.entity_has_art.size() == level.world.entities.size();
  level::for_each_stamp(level.art, {{{}, {80, 80}}, 120}, [&](const level::Stamp& stamp) {
    const level::Image& image = level.art.images.at(stamp.image);
    const level::Rect& part = stamp.source;
    sound = sound && part.x >= 0 && part.y >= 0 && part.x + part.width <= image.width &&
            part.y + part.height <= image.height;
  });
  return sound;
}

// Whether the reader gives a sound result, or refuses with a message that starts with a file.
inline bool copes_with(const std::string& folder, const Reader& reader, std::string bytes) {
  static const Assets assets;
  Overlay overlay;
  const std::string path = join(folder, reader.file);
  overlay.files[path] = std::move(bytes);
  try {
    if (reader.level.empty()) {
      const app::Replay replay = app::parse_replay(path, overlay.read_text(path));
      return app::parse_replay(path, app::to_text(replay)).holds == replay.holds;
    }
    return is_sound(level::load(overlay, join(folder, reader.level), assets).level);
  } catch (const Error& error) {
    return std::string_view(error.what()).starts_with('/');
  }
}

}  // namespace cliffhop::test
