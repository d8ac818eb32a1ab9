#include "sdl/scene.hpp"

#include "sdl/hud.hpp"
#include "sdl/images.hpp"
#include "sdl/menu_view.hpp"

namespace cliffhop::sdl {
namespace {

// Whether speech at the bottom of the view would hide the sign, and whoever reads it.
bool is_sign_low(const app::Game& game) {
  const sim::State& state = game.run().state();
  return state.message && game.run().world().size().y - state.actors[*state.message].box.bottom() <
                              2 * sim::tile_size;
}

}  // namespace

Scene::Scene(SDL_Renderer& renderer, const Assets& assets, const std::string& skin_path)
    : renderer_(renderer),
      sprites_(renderer, assets),
      logo_(upload(renderer, *decode(level::load_image(assets, "art/logo.png")))),
      lettering_(renderer, assets),
      world_(renderer, assets, sprites_, skin_path) {}

void Scene::draw(app::Game& game, double blend) {
  game.set_view_size(view_size);
  const std::optional<app::Menu>& menu = game.menu();
  world_.draw(game, particles_, blend, menu ? shade_behind(*menu) : Colour{.alpha = 0});

  int width = 0;
  int height = 0;
  SDL_GetRendererOutputSize(&renderer_, &width, &height);
  const SDL_Rect frame = letterbox(width, height, sim::tile_size / art_pixel);
  const Interface ui{Canvas::over(renderer_, Box::from_corner({}, view_size), frame), lettering_,
                     sprites_};
  rows_ = menu ? draw_menu(ui, *menu, *logo_, world_.chosen_skin()) : RowsShown{};
  draw_hud(ui, game.hud(), is_sign_low(game) ? Speech::above : Speech::below);
  lettering_.end_frame();
}

Surface Scene::capture() const {
  int width = 0;
  int height = 0;
  SDL_GetRendererOutputSize(&renderer_, &width, &height);
  Surface frame(made(SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24),
                     "a screenshot"));
  if (SDL_RenderReadPixels(&renderer_, nullptr, SDL_PIXELFORMAT_RGB24, frame->pixels,
                           frame->pitch) != 0) {
    throw Error(join("cannot read the frame back (", SDL_GetError(), ")."));
  }
  return frame;
}

Surface draw_offscreen(app::Game& game, const Assets& assets, const std::string& skin_path,
                       const Particles& particles) {
  const Surface target = blank_surface(default_width, default_height, SDL_PIXELFORMAT_RGB888);
  const Renderer renderer(made(SDL_CreateSoftwareRenderer(target.get()), "a renderer"));
  Scene scene(*renderer, assets, skin_path);
  scene.particles() = particles;
  scene.draw(game, 1);
  return scene.capture();
}

}  // namespace cliffhop::sdl
