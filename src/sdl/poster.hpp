#pragma once

#include "level/art.hpp"
#include "sdl/handles.hpp"

namespace cliffhop::sdl {

// The whole of a level's art, at its own size, over transparency.
Surface draw_poster(const level::Art& art, std::string_view level_name);

}  // namespace cliffhop::sdl
