// Takes the README's screenshots, or for review every screen and level at any size.
#include <algorithm>
#include <print>

#include "app/campaign.hpp"
#include "app/tour.hpp"
#include "sdl/images.hpp"
#include "sdl/scene.hpp"

namespace {

using namespace cliffhop;

// How much there is to see. Choosing by this keeps the pictures good when a level changes.
int liveliness(const app::Game& game, const sdl::Particles& particles) {
  const sim::State& state = game.run().state();
  if (state.finish || state.message || state.player.immunity > 0) {
    return 0;
  }
  const sim::Box middle{game.view_at(1).centre, {540, 240}};
  int score =
      std::min(static_cast<int>(particles.count()), 20) / 4 + (state.player.grounded ? 0 : 2);
  for (const sim::Actor& actor : state.actors) {
    const bool shows = actor.is_present() && actor.phase != sim::Phase::warning;
    score += shows && actor.box.overlaps(middle) ? (actor.health > 0 ? 6 : 3) : 0;
  }
  for (const sim::Bullet& bullet : state.bullets) {
    score += middle.overlaps({bullet.position, {}}) ? 1 : 0;
  }
  return score;
}

class Studio {
 public:
  Studio(std::string folder, int width, int height)
      : folder_(std::move(folder)),
        target_(sdl::blank_surface(width, height, SDL_PIXELFORMAT_RGB888)),
        renderer_(sdl::made(SDL_CreateSoftwareRenderer(target_.get()), "a renderer")) {}

  const std::vector<std::string>& levels() const { return levels_; }

  // At the liveliest moment of the level's own replay, among `part` of its `parts`.
  void level(const std::string& file, const std::string& name, int part, int parts) const {
    std::vector<int> scores;
    sdl::Particles particles;
    for (app::Game game = watching(name); !game.run().is_over();) {
      particles.advance(game.tick());
      scores.push_back(liveliness(game, particles));
    }
    const auto from = [&](int index) {
      return scores.begin() + std::ssize(scores) * index / parts;
    };
    app::Game game = watching(name);
    shoot(
        file, game,
        static_cast<sim::Ticks>(std::max_element(from(part), from(part + 1)) - scores.begin()) + 1);
  }

  // With the first two thirds of the campaign finished.
  void screen(const std::string& file, app::Screen screen, sim::Ticks ticks) const {
    app::Game game(assets_);
    const std::size_t finished = levels_.size() * 2 / 3;
    for (std::size_t index = 0; index < finished; ++index) {
      app::finish_level(game, assets_, levels_[index]);
    }
    app::visit(game, assets_, screen, levels_[finished]);
    shoot(file, game, ticks);
  }

 private:
  app::Game watching(const std::string& name) const {
    return app::Game(assets_,
                     app::Run(app::open_level(assets_, name), app::campaign_replay(assets_, name)));
  }

  void shoot(const std::string& file, app::Game& game, sim::Ticks ticks) const {
    sdl::Scene scene(*renderer_, assets_, "");
    for (; ticks > 0; --ticks) {
      scene.particles().advance(game.tick());
    }
    scene.draw(game, 1);
    sdl::save_png(*scene.capture(), join(folder_, "/", file, ".png"));
  }

  Assets assets_;
  std::vector<std::string> levels_ = app::campaign(assets_);
  std::string folder_;
  sdl::Surface target_;
  sdl::Renderer renderer_;
};

void shoot_for_readme(const Studio& studio) {
  studio.screen("screenshot-title", app::Screen::title, 330);
  for (const char* const name : {"springs", "grotto", "vault", "fortress", "invasion"}) {
    studio.level(join("screenshot-", name), name, 0, 1);
  }
}

void shoot_everything(const Studio& studio) {
  for (const auto& [name, screen] : app::toured_screens) {
    studio.screen(join("screen-", name), screen, screen == app::Screen::title ? 200 : 0);
  }
  for (const std::string& name : studio.levels()) {
    for (int part = 0; part < 3; ++part) {
      studio.level(join("level-", name, "-", part + 1), name, part, 3);
    }
  }
}

}  // namespace

int main(int argc, char* argv[]) try {
  const int width = argc == 4 ? parse_number<int>(argv[2]).value_or(0) : 0;
  const int height = argc == 4 ? parse_number<int>(argv[3]).value_or(0) : 0;
  if (argc == 2) {
    shoot_for_readme(Studio(argv[1], sdl::default_width, sdl::default_height));
  } else if (width > 0 && height > 0) {
    shoot_everything(Studio(argv[1], width, height));
  } else {
    std::println(stderr, "Usage: make_screenshots FOLDER [WIDTH HEIGHT]");
    return 2;
  }
} catch (const Error& error) {
  std::println(stderr, "make_screenshots: {}", error.what());
  return 1;
}
