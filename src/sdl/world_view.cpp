#include "sdl/world_view.hpp"

#include <utility>

#include "level/theme_sheet.hpp"
#include "sdl/entities.hpp"
#include "sdl/hitboxes.hpp"
#include "sdl/layout.hpp"

namespace cliffhop::sdl {
namespace {

// Drawn last rather than clipped to, since SDL's software misplaces a scaled copy that it clips.
void draw_bars(SDL_Renderer& renderer, const SDL_Rect& frame, int width, int height) {
  const int right = frame.x + frame.w;
  const int bottom = frame.y + frame.h;
  SDL_SetRenderDrawBlendMode(&renderer, SDL_BLENDMODE_NONE);
  SDL_SetRenderDrawColor(&renderer, 0, 0, 0, 255);
  for (const SDL_Rect& bar :
       {SDL_Rect{0, 0, width, frame.y}, SDL_Rect{0, bottom, width, height - bottom},
        SDL_Rect{0, frame.y, frame.x, frame.h}, SDL_Rect{right, frame.y, width - right, frame.h}}) {
    if (bar.w > 0 && bar.h > 0) {
      SDL_RenderFillRect(&renderer, &bar);
    }
  }
}

bool fits_the_pixel_grid(Vec cell_size) {
  return level::sheet::cell % static_cast<int>(cell_size.x) == 0 &&
         level::sheet::cell % static_cast<int>(cell_size.y) == 0;
}

}  // namespace

WorldView::WorldView(SDL_Renderer& renderer, const Assets& assets, const Sprites& sprites,
                     const std::string& skin_path)
    : renderer_(renderer), assets_(assets), sprites_(sprites), skin_is_fixed_(!skin_path.empty()) {
  if (is_software(renderer)) {
    enlarger_.emplace(renderer);
  }
  if (skin_is_fixed_) {
    chosen_skin_.emplace(renderer, level::load_skin(DiskFiles(), skin_path));
  }
}

void WorldView::load_what_changed(const app::Game& game) {
  if (!skin_is_fixed_ && skin_asset_ != game.skin_asset()) {
    chosen_skin_ = Skin(renderer_, level::load_skin(assets_, game.skin_asset()));
    skin_asset_ = game.skin_asset();
  }
  const level::Level& level = game.run().source().level;
  if (theme_ != level.art.theme) {
    backdrop_ = Backdrop(renderer_, assets_, level.art.theme);
    theme_ = level.art.theme;
  }
  if (std::exchange(level_serial_, game.level_serial()) != game.level_serial()) {
    level_skin_.reset();
    art_ = {};
    art_ = LevelArt(renderer_, level.art);
    if (level.skin && !skin_is_fixed_) {
      level_skin_.emplace(renderer_, *level.skin);
    }
  }
}

void WorldView::draw_sky(const app::Game& game, const Canvas& canvas, const SDL_Rect& frame,
                         double blend) const {
  const level::Level& level = game.run().source().level;
  if (auto background = level.art.background) {
    background->alpha = 255;
    canvas.fill(canvas.view, *background);
  } else {
    backdrop_->draw(renderer_, frame, canvas.view.left(),
                    std::max(level.world.size().y - canvas.view.bottom(), 0.0),
                    game.run().state().tick + blend);
  }
}

void WorldView::draw_players(const app::Game& game, const Canvas& canvas, double blend) const {
  const sim::State& state = game.run().state();
  const Vec to_ground{0, sim::player_half(game.run().world().rules).y};
  if (const auto ghost = game.ghost_at(blend)) {
    skin().draw(canvas, pose_of(*ghost, state.tick), ghost->position + to_ground, ghost->faces_left,
                {190, 225, 255, 120});
  }
  const sim::Player& player = state.player;
  const bool is_faint = frame_at(player.immunity, 4, 2) == 1;
  const Vec ground = game.player_at(blend) + to_ground;
  const Pose pose = pose_of(player, state.tick);
  skin().draw(canvas, pose, ground, player.faces_left, is_faint ? Colour{.alpha = 70} : Colour{});
  if (player.recoil > 0 || (player.aims_up && game.run().world().rules == sim::Rules::adventure)) {
    const Vec grip = pose.body + (player.aims_up ? Vec{7, 1} : Vec{5, 3});
    sprites_.draw_gun(canvas, ground + grip * Vec{player.faces_left ? -1.0 : 1.0, 1} * art_pixel,
                      player.aims_up ? Vec{0, -1} : Vec{1, 0}, player.faces_left,
                      player.recoil > 7);
  }
}

void WorldView::draw(const app::Game& game, const Particles& particles, double blend,
                     Colour shade) {
  load_what_changed(game);
  const level::Level& level = game.run().source().level;
  const sim::State& state = game.run().state();
  int width = 0;
  int height = 0;
  SDL_GetRendererOutputSize(&renderer_, &width, &height);
  const SDL_Rect frame = letterbox(width, height, static_cast<int>(level.art.cell_size.x));
  const Canvas window = Canvas::over(renderer_, game.view_at(blend), frame);

  // Art finer than the game's own is drawn after the enlarging.
  const SDL_Rect sky_frame = enlarger_ ? enlarger_->begin() : frame;
  const Canvas sky = Canvas::over(renderer_, window.view, sky_frame);
  const bool is_coarse = fits_the_pixel_grid(level.art.cell_size) && skin().is_pixel_art();
  const Canvas& canvas = is_coarse ? sky : window;
  draw_sky(game, sky, sky_frame, blend);
  if (enlarger_ && !is_coarse) {
    enlarger_->finish(frame);
  }
  art_.draw(canvas, level, state, blend);
  draw_entities(canvas, sprites_, level, state, blend, Depth::under_player);
  draw_bullets(canvas, sprites_, state, blend);
  draw_players(game, canvas, blend);
  draw_entities(canvas, sprites_, level, state, blend, Depth::over_player);
  particles.draw(canvas, sprites_, blend);
  if (shade.alpha > 0) {
    canvas.fill(canvas.view, shade);
  }
  if (enlarger_ && is_coarse) {
    enlarger_->finish(frame);
  }
  if (game.shows_hitboxes()) {
    draw_hitboxes(window, level.world, state, game.player_at(blend), blend);
  }
  draw_bars(renderer_, frame, width, height);
}

}  // namespace cliffhop::sdl
