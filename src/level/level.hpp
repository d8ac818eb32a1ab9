#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "level/art.hpp"
#include "level/typed.hpp"
#include "sim/world.hpp"

namespace cliffhop::level {

struct Level {
  std::string title;
  sim::World world;
  Art art;
  Typed typed;
  std::optional<Image> skin;
  bool operator==(const Level&) const = default;
};

struct Loaded {
  Level level;
  std::vector<std::string> warnings;
};

// Loads a level of any format from `files`, taking the art that it lacks from `game_data`.
Loaded load(const FileSource& files, const std::string& path, const FileSource& game_data);

// Reads a PNG file and checks its size, without decoding it.
Image load_image(const FileSource& files, const std::string& path);
Image load_skin(const FileSource& files, const std::string& path);

}  // namespace cliffhop::level
