#pragma once

#include "level/loading.hpp"

namespace cliffhop::level {

// Sets the level's theme by name, or warns that there is no such theme.
void choose_theme(Loading& loading, const Place& place, std::string_view name);

// Adds a layer of the theme's art for the world's cells and doors: ground that joins, with plants
// and props on it. Call it once the entities are placed. A text folder's `letters` and `colours`
// have one character for each cell; either may be empty.
void dress(Loading& loading, std::string_view letters = {}, std::string_view colours = {});

}  // namespace cliffhop::level
