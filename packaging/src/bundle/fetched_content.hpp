#pragma once

#include <vector>

#include "game/game.hpp"
#include "manifest/manifest.hpp"

namespace ship {

/// What a game's CMake code downloaded itself, with FetchContent, ExternalProject or CPM.
struct FetchedContent {
  Component component;  ///< Holds no local path and no credentials.
  fs::path source_directory;
  bool is_pinned = false;
  /// ExternalProject builds it, so the game's Ninja file does not list its sources.
  bool has_own_build = false;
};

/// Sorted by name.
std::vector<FetchedContent> find_fetched_content(const GameBuild& game);

/// Records a strict violation for each download that can change while the sources do not.
void report_unpinned_content(const GameBuild& game, const std::vector<FetchedContent>& contents);

}  // namespace ship
