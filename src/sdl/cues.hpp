#pragma once

#include <string_view>
#include <vector>

#include "app/effects.hpp"
#include "level/theme.hpp"

// Which tune and which sounds go with what, by the stems of names in data/music and data/sounds.
namespace cliffhop::sdl {

std::string_view tune_for(app::Music music, level::Theme theme);
std::vector<std::string_view> sounds_for(const app::Effects& effects, sim::Vec listener);

}  // namespace cliffhop::sdl
