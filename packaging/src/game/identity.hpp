#pragma once

#include <string>

#include "game/game.hpp"

namespace ship {

/// What a game is called. ship.toml may say; otherwise its `project()` does.
struct Identity {
  std::string name;
  std::string version;
  std::string title;
  std::string description;

  /// An archive's name without its extension, which is also its top folder's.
  std::string stem(const Variant& variant) const {
    return name + "-" + version + "-" + variant.name();
  }
  std::string archive(const Variant& variant) const {
    return stem(variant) + std::string(variant.target.archive_extension());
  }
};

/// Records the identity in the build folder, given what CMake found.
Identity settle_identity(const GameBuild& game, const Identity& from_cmake);
/// That of a configured game.
Identity identity_of(const GameBuild& game);

}  // namespace ship
