// Prints one time in milliseconds, for the benchmark, which builds this as the game is released:
//
//   game_timer frame LEVEL        a scrolling software frame of 1280 x 720
//   game_timer every-tile LEVEL   the same, by copying every tile
//   game_timer tick LEVEL         a tick of running and jumping
//   game_timer load LEVEL         opening it
//   game_timer crowd COUNT        a tick with that many entities, and as many bullets
#include <chrono>
#include <print>
#include <random>

#include "base/error.hpp"
#include "sdl/images.hpp"
#include "sdl/scene.hpp"

namespace cliffhop {
namespace {

// The median time of `work`, which `prepare` precedes each time.
double milliseconds_for(const auto& prepare, const auto& work, std::size_t repeats = 300) {
  std::vector<double> times(repeats);
  for (double& time : times) {
    prepare();
    const auto start = std::chrono::steady_clock::now();
    work();
    time =
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

// A flat sky, then one SDL_RenderCopy for every tile of the map: no backdrop, player or text.
void draw_every_tile(SDL_Renderer& renderer, SDL_Texture& sheet, const app::Game& game) {
  const level::Art& art = game.run().source().level.art;
  const auto& layer = std::get<level::TileLayer>(art.layers.at(0).content);
  const sim::Box view = game.view_at(1);
  SDL_SetRenderDrawColor(&renderer, 110, 132, 174, 255);
  SDL_RenderClear(&renderer);
  for (int row = 0; row < layer.area.height; ++row) {
    for (int column = 0; column < layer.area.width; ++column) {
      if (const level::TileRef ref = layer.cells[layer.index(column, row)]; !ref.empty()) {
        const level::Rect& source = art.tiles[ref.index()].source;
        const int side = sim::tile_size * source.width / static_cast<int>(art.cell_size.x);
        const SDL_Rect from{source.x, source.y, source.width, source.height};
        const SDL_Rect to{column * sim::tile_size - static_cast<int>(view.left()),
                          (row + 1) * sim::tile_size - side - static_cast<int>(view.top()), side,
                          side};
        SDL_RenderCopy(&renderer, &sheet, &from, &to);
      }
    }
  }
  SDL_RenderFlush(&renderer);
}

app::Run running_through(const Assets& assets, const std::string& level) {
  return app::Run(app::open_level(assets, level),
                  app::parse_replay("keys", "40 right\n999 right jump"));
}

double time_frame(const std::string& map, bool every_tile) {
  const Assets assets;
  const sdl::Surface surface =
      sdl::blank_surface(sdl::default_width, sdl::default_height, SDL_PIXELFORMAT_RGB888);
  const sdl::Renderer renderer(SDL_CreateSoftwareRenderer(surface.get()));
  sdl::Scene scene(*renderer, assets, "");
  app::Game game(assets, running_through(assets, map));
  const sdl::Texture sheet =
      sdl::upload(*renderer, *sdl::decode(game.run().source().level.art.images.at(0)));
  const double time = milliseconds_for([&] { scene.particles().advance(game.tick()); },
                                       [&] {
                                         if (every_tile) {
                                           draw_every_tile(*renderer, *sheet, game);
                                         } else {
                                           scene.draw(game, 1);
                                           SDL_RenderFlush(renderer.get());
                                         }
                                       });
  if (game.view_at(1).left() <= 0) {
    throw Error("the view did not scroll");
  }
  return time;
}

double time_tick(const std::string& level) {
  const Assets assets;
  app::Game game(assets, running_through(assets, level));
  return milliseconds_for([] {}, [&] { game.tick(); });
}

double time_load(const std::string& level) {
  const Assets assets;
  return milliseconds_for([] {}, [&] { app::open_level(assets, level); }, 1);
}

// All the entities are within sight of the player.
double time_crowd(std::size_t count) {
  using namespace sim;
  std::minstd_rand random(1);
  const auto below = [&](unsigned limit) { return static_cast<double>(random() % limit); };
  World world{Rules::adventure, 200, 12};
  world.cells.resize(world.index(0, 11), Cell::air);
  world.cells.resize(world.index(0, 12), Cell::solid);
  world.start = nearest_place_to_stand(world, Vec{100, 10} * tile_size);
  const std::vector<EntityKind> kinds{Muncher{},     Bat{},        GreenSoldier{},
                                      BlueSoldier{}, Alien{1},     FallingSpike{},
                                      Checkpoint{},  Trampoline{}, MovingPlatform{{6400, 400}}};
  for (std::size_t index = 0; index < count; ++index) {
    const Vec cell{91 + below(20), 5 + below(4)};
    world.entities.push_back(
        {kinds[index % kinds.size()], Box::from_corner(cell * tile_size, Vec{1, 1} * tile_size)});
  }
  State state = first_state(world);
  const auto fill_the_air = [&] {
    state.player.immunity = immunity_ticks;
    while (state.bullets.size() < count) {
      // The player's four fly high and so meet nothing, which costs the most.
      const bool from_player = std::ranges::count_if(state.bullets, &Bullet::from_player) < 4;
      state.bullets.push_back(
          {{6000 + below(800), from_player ? 20 : 64 + below(600)}, {4, 0}, 0, from_player});
    }
  };
  return milliseconds_for(fill_the_air, [&] { tick(world, state, {}); });
}

double time_of(const std::string& kind, const std::string& subject) {
  return kind == "crowd"  ? time_crowd(std::stoul(subject))
         : kind == "tick" ? time_tick(subject)
         : kind == "load" ? time_load(subject)
                          : time_frame(subject, kind == "every-tile");
}

}  // namespace
}  // namespace cliffhop

int main(int count, char** words) {
  try {
    const std::vector<std::string> arguments(words, words + count);
    std::println("{:f}", cliffhop::time_of(arguments.at(1), arguments.at(2)));
    return 0;
  } catch (const std::exception& error) {
    std::println(stderr, "error: {}", error.what());
    return 1;
  }
}
