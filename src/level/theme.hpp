#pragma once

#include <array>
#include <string_view>

namespace cliffhop::level {

// The game's own sets of ground, props and backdrop.
enum class Theme { meadow, dusk, cave, ruins, base, space };

inline constexpr std::array<std::string_view, 6> theme_names{"meadow", "dusk", "cave",
                                                             "ruins",  "base", "space"};

constexpr std::string_view name_of_theme(Theme theme) {
  return theme_names.at(static_cast<std::size_t>(theme));
}

}  // namespace cliffhop::level
