#pragma once

#include "measure.hpp"

namespace ship::bench {

/// The rows that time the game itself, with a release's compiler options and libraries.
class Playing {
 public:
  explicit Playing(const fs::path& folder);

  /// On a map of 37,000 x 11: ours against copying every tile.
  Comparison wide_frame(int repeats) const;
  /// Ours alone: that map against one of 37 x 11.
  Comparison frame_at_scale(int repeats) const;
  /// Ours alone, for each 1,000 entities and bullets: 10,000 of each against 1,000.
  Comparison tick_at_scale(int repeats) const;
  /// One of game_timer's figures for a level.
  Comparison figure(const std::string& kind, const std::string& level, int repeats) const;
  /// Each is a level's path.
  std::string classic_map(int width, int height = 11) const;
  std::string text_folder(int width, int height) const;

 private:
  Measurement timer(const Strings& arguments, double share = 1) const;

  fs::path folder_;
};

}  // namespace ship::bench
