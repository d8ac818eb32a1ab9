#pragma once

#include "level/theme.hpp"
#include "sim/state.hpp"
#include "terminal/canvas.hpp"

// What each thing looks like. Every look can be told from the others without its colour.
namespace cliffhop::terminal {

// A tile is one column wide in a level that was typed, and two in any other.
struct Look {
  char32_t narrow = U' ';
  std::u32string_view wide = U"  ";
  Ink ink;
};

Look entity_look(const sim::EntityKind& kind, const sim::Actor& actor);
Look player_look(const sim::Player& player);
Look bullet_look(const sim::Bullet& bullet);
Look cell_look(sim::Cell cell, bool is_surface, level::Theme theme, bool unicode);
inline constexpr Look door_look{U'%', U"%%", {Hue::magenta, true, true}};
inline constexpr Look ghost_look{U'a', U"a ", bright(Hue::black)};

// For a digit of a colormap.txt.
Ink palette_ink(char digit);

}  // namespace cliffhop::terminal
