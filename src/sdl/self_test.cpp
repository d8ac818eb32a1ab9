// --self-test. What it prints is the same on every target, so it names no version, size or path.
#include <exception>
#include <thread>
#include <utility>

#include "app/console.hpp"
#include "app/tour.hpp"
#include "sdl/audio.hpp"
#include "sdl/commands.hpp"
#include "sdl/images.hpp"
#include "sdl/scene.hpp"

namespace cliffhop::sdl {
namespace {

// The font and the sounds are decoded by drawing and mixing.
void read_every_asset(const Assets& assets) {
  for (const auto& [name, size] : assets.sizes()) {
    if (extension_of(name) == ".png") {
      decode(level::load_image(assets, name));
    } else {
      assets.read(name);
    }
  }
}

void on_another_thread(void (*work)(const Assets&), const Assets& assets) {
  std::exception_ptr failure;
  std::thread([&] {
    try {
      work(assets);
    } catch (...) {
      failure = std::current_exception();
    }
  }).join();
  if (failure) {
    std::rethrow_exception(failure);
  }
}

// Draws in software, at a quarter of the window's pixels to be quick under an emulator.
class Easel {
 public:
  explicit Easel(const Assets& assets) : scene_(*renderer_, assets, "") {}

  // Every frame must show more than sky, and differ from the one before: several menus have the
  // same level behind them.
  void draw(app::Game& game, std::string_view what) {
    scene_.draw(game, 1);
    SDL_RenderFlush(renderer_.get());
    const std::span<const Uint32> pixels = pixels_of(*target_);
    int edges = 0;
    Uint32 previous = 0;
    for (const Uint32 pixel : pixels) {
      edges += std::exchange(previous, pixel) != pixel ? 1 : 0;
    }
    if (edges < 4 * target_->h || std::ranges::equal(pixels, last_frame_)) {
      Place{what}.fail("it was not drawn. This build is faulty.");
    }
    last_frame_.assign(pixels.begin(), pixels.end());
  }

 private:
  Surface target_ = blank_surface(default_width / 2, default_height / 2, SDL_PIXELFORMAT_RGB888);
  Renderer renderer_{made(SDL_CreateSoftwareRenderer(target_.get()), "a renderer")};
  Scene scene_;
  std::vector<Uint32> last_frame_;
};

void replay_level(const Assets& assets, const std::string& name, Easel& easel) {
  app::Game game(assets,
                 app::Run(app::open_level(assets, name), app::campaign_replay(assets, name)));
  const app::Run& run = game.run();
  while (!run.is_over()) {
    game.tick();
  }
  if (run.diverged_at() || !run.state().finish || !run.source().warnings.empty()) {
    Place{join("replays/", name, ".replay")}.fail(
        "the replay went astray by tick ", run.diverged_at().value_or(run.state().tick),
        ". Unpack the game again; if it still does, this build is faulty.");
  }
  easel.draw(game, name);
  app::print(run.summary() + "\n");
}

void draw_menus(const Assets& assets, Easel& easel) {
  app::Game game(assets);
  const std::string first_level = app::campaign(assets).front();
  for (const auto& [name, screen] : app::toured_screens) {
    app::visit(game, assets, screen, first_level);
    easel.draw(game, join("the ", name, " screen"));
  }
}

void mix_sounds(const Assets& assets) {
  SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
  Audio audio(assets);
  if (!audio.problem().empty()) {
    throw Error(audio.problem());
  }
  // The limiter does floating point on SDL's own thread, whose stack 32-bit Windows does not align.
  const auto expect = [&](std::string_view what, float level) {
    for (int waited = 0; audio.loudest() < level; ++waited) {
      if (waited == 4000) {
        throw Error(join(what, " mixes to silence. Unpack the game again."));
      }
      SDL_Delay(5);
    }
  };
  audio.set_volumes(30, 100);
  audio.play_tune("title");
  expect("the music", 0.005F);
  audio.play_sound("explosion");
  expect("an effect", 0.15F);
}

}  // namespace

void self_test(const Assets& assets) {
  on_another_thread(read_every_asset, assets);
  Easel easel(assets);
  for (const std::string& name : app::campaign(assets)) {
    replay_level(assets, name, easel);
  }
  draw_menus(assets, easel);
  mix_sounds(assets);
  app::print("self-test passed\n");
}

}  // namespace cliffhop::sdl
