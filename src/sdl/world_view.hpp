#pragma once

#include "app/game.hpp"
#include "sdl/backdrop.hpp"
#include "sdl/enlarger.hpp"
#include "sdl/level_art.hpp"
#include "sdl/particles.hpp"
#include "sdl/skin.hpp"

namespace cliffhop::sdl {

// Draws the level in play through the game's camera.
class WorldView {
 public:
  // `skin_path` may be empty, for the level's skin or the one chosen in the options.
  WorldView(SDL_Renderer& renderer, const Assets& assets, const Sprites& sprites,
            const std::string& skin_path);

  // Covers the whole window, and lays `shade` over the view. Throws if the level's art cannot be
  // decoded; the next call then draws without it.
  void draw(const app::Game& game, const Particles& particles, double blend, Colour shade);

  // The skin that was chosen, whatever the level brought. There is one once a frame is drawn.
  const Skin& chosen_skin() const { return *chosen_skin_; }

 private:
  void load_what_changed(const app::Game& game);
  const Skin& skin() const { return level_skin_ ? *level_skin_ : *chosen_skin_; }
  void draw_sky(const app::Game& game, const Canvas& canvas, const SDL_Rect& frame,
                double blend) const;
  void draw_players(const app::Game& game, const Canvas& canvas, double blend) const;

  SDL_Renderer& renderer_;
  const Assets& assets_;
  const Sprites& sprites_;
  std::optional<Enlarger> enlarger_;  // Only in software.

  bool skin_is_fixed_;
  std::string skin_asset_;
  std::optional<Skin> chosen_skin_;

  int level_serial_ = 0;
  std::optional<level::Theme> theme_;
  std::optional<Backdrop> backdrop_;
  LevelArt art_;
  std::optional<Skin> level_skin_;
};

}  // namespace cliffhop::sdl
