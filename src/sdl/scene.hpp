#pragma once

#include "app/game.hpp"
#include "sdl/layout.hpp"
#include "sdl/menu_rows.hpp"
#include "sdl/world_view.hpp"

namespace cliffhop::sdl {

// Draws a game: the world through its camera, then the menu and the display through their own.
class Scene {
 public:
  // `skin_path` may be empty, for the level's skin or the one chosen in the options.
  Scene(SDL_Renderer& renderer, const Assets& assets, const std::string& skin_path);

  // Throws if the level's art cannot be decoded; the next call then draws without it.
  void draw(app::Game& game, double blend);

  // What was last drawn, before it is presented.
  Surface capture() const;

  // The menu's row that was last drawn at one of the renderer's pixels.
  std::optional<std::size_t> row_at(Vec pixel) const { return rows_.row_at(pixel); }

  // Which way a click there moves a choice or a slider: -1 or 1.
  int step_at(Vec pixel) const { return rows_.step_at(pixel); }

  Particles& particles() { return particles_; }
  const Lettering& lettering() const { return lettering_; }

 private:
  SDL_Renderer& renderer_;
  Sprites sprites_;
  Texture logo_;
  Lettering lettering_;
  WorldView world_;
  Particles particles_;
  RowsShown rows_;
};

// The game's present frame, drawn in software with no window.
Surface draw_offscreen(app::Game& game, const Assets& assets, const std::string& skin_path,
                       const Particles& particles = {});

}  // namespace cliffhop::sdl
