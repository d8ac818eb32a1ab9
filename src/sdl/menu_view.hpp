#pragma once

#include "app/menu.hpp"
#include "sdl/menu_rows.hpp"
#include "sdl/skin.hpp"

namespace cliffhop::sdl {

// What is laid over the world behind a menu.
Colour shade_behind(const app::Menu& menu);

RowsShown draw_menu(const Interface& ui, const app::Menu& menu, SDL_Texture& logo,
                    const Skin& skin);

}  // namespace cliffhop::sdl
