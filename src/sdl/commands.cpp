#include "sdl/commands.hpp"

#include "app/console.hpp"
#include "app/tour.hpp"
#include "sdl/images.hpp"
#include "sdl/poster.hpp"
#include "sdl/scene.hpp"

namespace cliffhop::sdl {
namespace {

std::optional<app::Run> start_run(const Assets& assets, const app::Options& options) {
  if (!options.replay.empty()) {
    app::Replay replay = app::parse_replay(options.replay, DiskFiles().read_text(options.replay));
    app::OpenLevel level = options.level.empty()
                               ? app::open_level_of(assets, options.replay, replay)
                               : app::open_level(assets, options.level);
    return app::Run(std::move(level), std::move(replay));
  }
  if (options.level.empty() || options.screen) {
    return std::nullopt;
  }
  return app::Run(app::open_level(assets, options.level));
}

app::Profile open_profile() {
  const std::unique_ptr<char, Release<SDL_free>> folder(SDL_GetPrefPath("", "cliffhop"));
  if (!folder) {
    app::warn(join("no profile folder (", SDL_GetError(), "), so nothing will be saved."));
    return {};
  }
  return app::Profile(folder.get());
}

void replay_at_full_speed(app::Game& game, const app::Options& options, Particles& particles) {
  std::string trace;
  while (!game.run().is_over()) {
    const app::Effects happened = game.tick();
    if (!options.screenshot.empty()) {
      particles.advance(happened);
    }
    if (options.trace) {
      trace += app::trace_line(game.run().state());
      if (trace.size() > 16384 || game.run().is_over()) {
        app::print(trace);
        trace.clear();
      }
    }
  }
}

void go_to_screen(app::Game& game, const Assets& assets, const app::Options& options) {
  const std::vector<std::string> names = app::campaign(assets);
  const auto level =
      options.level.empty() ? names.begin() : std::ranges::find(names, lower(options.level));
  if (level == names.end()) {
    Place{options.level}.fail("--screen needs a campaign level, such as ", names.front(), ".");
  }
  for (auto earlier = names.begin(); earlier != level; ++earlier) {
    app::finish_level(game, assets, *earlier);
  }
  app::visit(game, assets, *options.screen, *level);
}

// Names a level on disk from the replay's folder if it lies within, so that both can be moved.
void write_recording(const app::Run* run, const std::string& path) {
  auto replay = run != nullptr ? run->recording() : std::nullopt;
  if (!replay) {
    Place{path}.fail("not written: nothing was played, or the level changed during the run.");
  }
  const std::string folder = os::real_path(folder_of(path) + ".") + "/";
  if (replay->level.starts_with(folder)) {
    replay->level.replace(0, folder.size(), "./");
  }
  write_file(path, app::to_text(*replay));
}

level::Level load_and_warn(const Assets& assets, const std::string& name) {
  app::OpenLevel opened = app::open_level(assets, name);
  std::ranges::for_each(opened.warnings, app::warn);
  return std::move(opened.level);
}

}  // namespace

void play_headless(app::Game& game, const Assets& assets, const app::Options& options) {
  Particles particles;
  if (options.screen) {
    go_to_screen(game, assets, options);
  } else {
    replay_at_full_speed(game, options, particles);
  }
  if (!options.screenshot.empty()) {
    save_png(*draw_offscreen(game, assets, options.skin, particles), options.screenshot);
  }
}

void play(const Assets& assets, const app::Options& options, FrontEnd front_end) {
  std::optional<app::Run> first = start_run(assets, options);
  app::Game game(assets, std::move(first), options.headless ? app::Profile() : open_profile(),
                 options.camera);
  {
    std::optional<app::HeldReports> held;
    if (options.terminal) {
      held.emplace();
    }
    front_end(game, assets, options);
  }
  const app::Run* const run = game.last_run();
  if (!options.record.empty()) {
    write_recording(run, options.record);
  }
  if (run == nullptr || !run->is_replay()) {
    return;
  }
  if (!options.trace) {
    app::print(run->summary() + "\n");
  }
  if (const auto tick = run->diverged_at()) {
    Place{options.replay}.fail("the run differs from the recorded one at tick ", *tick,
                               ". If you edited the keys, remove the check and marks lines.");
  }
}

void check(const Assets& assets, const app::Options& options) {
  const level::Level level = load_and_warn(assets, options.level);
  std::ranges::for_each(level.art.images, decode);
  if (level.skin) {
    decode(*level.skin);
  }
  const sim::World& world = level.world;
  app::print(join(R"({"width": )", world.width, R"(, "height": )", world.height, R"(, "solid": )",
                  std::ranges::count(world.cells, sim::Cell::solid), R"(, "entities": )",
                  world.entities.size(), "}\n"));
}

void render(const Assets& assets, const app::Options& options) {
  save_png(*draw_poster(load_and_warn(assets, options.level).art, options.level), options.render);
}

}  // namespace cliffhop::sdl
