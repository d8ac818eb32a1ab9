#include "sdl/window.hpp"

#include <utility>

#include "app/console.hpp"
#include "sdl/audio.hpp"
#include "sdl/gamepads.hpp"
#include "sdl/images.hpp"
#include "sdl/scene.hpp"

namespace cliffhop::sdl {
namespace {

double now_seconds() {
  return static_cast<double>(SDL_GetPerformanceCounter()) /
         static_cast<double>(SDL_GetPerformanceFrequency());
}

Window open_window(const Subsystem& video, const Assets& assets) {
  // With no display SDL falls back to a driver that shows nothing, and the game would seem to hang.
  const std::string_view driver = video.started() ? SDL_GetCurrentVideoDriver() : "";
  const bool unseen =
      (driver == "offscreen" || driver == "dummy") && SDL_GetHint(SDL_HINT_VIDEODRIVER) == nullptr;
  if (driver.empty() || unseen) {
    throw Error(join("cannot open a window (", unseen ? "no display" : SDL_GetError(),
                     "). Start the game from a desktop, or play here with --terminal."));
  }
  SDL_Rect screen{0, 0, default_width, default_height};
  SDL_GetDisplayUsableBounds(0, &screen);
  const int width = std::min({default_width, screen.w, screen.h * default_width / default_height});
  Window window(made(SDL_CreateWindow("Cliffhop", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      width, width * default_height / default_width,
                                      SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI),
                     "a window"));
  SDL_SetWindowMinimumSize(window.get(), 320, 180);
  SDL_SetWindowIcon(window.get(), decode(level::load_image(assets, "icon.png")).get());
  SDL_StopTextInput();  // Or an input method would take the letter keys.
  return window;
}

// Nothing beyond the font's Latin letters: such keyboards have the American ones on them too.
std::string name_on_layout(app::Key key) {
  constexpr SDL_Keycode last_latin = 0x17F;
  const SDL_Keycode code = SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(key));
  return code <= last_latin || (code & SDLK_SCANCODE_MASK) != 0 ? SDL_GetKeyName(code) : "";
}

std::string where_in(const app::Game& game) {
  const auto& menu = game.menu();
  if (!menu) {
    return "in " + game.run().source().level.title;
  }
  const app::Row& row = menu->rows[menu->selected];
  return join("menu ", menu->title, ": ", row.label, row.value.empty() ? "" : ", ", row.value);
}

std::optional<app::Screen> screen_of(const app::Game& game) {
  return game.menu() ? std::optional(game.menu()->screen) : std::nullopt;
}

class GameWindow {
 public:
  GameWindow(app::Game& game, const Assets& assets, const app::Options& options)
      : game_(game),
        is_verbose_(options.verbose),
        window_(open_window(video_, assets)),
        // Not asking for acceleration gets it where there is some, and software otherwise.
        renderer_(
            made(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC), "a renderer")),
        scene_(*renderer_, assets, options.skin),
        audio_(assets) {
    if (is_verbose_) {
      describe();
    }
    if (!audio_.problem().empty()) {
      app::warn(audio_.problem());
    }
    game_.set_key_names(name_on_layout);
  }

  void run() {
    scene_.draw(game_, 1);  // Art that is damaged at the start is an error, later only a warning.
    double last_frame = now_seconds();
    while (!game_.wants_to_quit()) {
      for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        handle(event);
      }
      const double now = now_seconds();
      const app::Effects happened = game_.advance(now - std::exchange(last_frame, now));
      audio_.play(game_, happened);
      scene_.particles().advance(happened);
      follow_full_screen();
      const bool has_changed = game_.take_changed();
      if (std::exchange(is_stale_, false) || has_changed) {
        draw(game_.blend());
        SDL_RenderPresent(renderer_.get());
        shown_screen_ = screen_of(game_);
        tell_where();
      }
      wait_for_next_frame();
    }
  }

  Surface last_frame() {
    draw(1);
    return scene_.capture();
  }

 private:
  void describe() const {
    SDL_RendererInfo info{};
    SDL_GetRendererInfo(renderer_.get(), &info);
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(renderer_.get(), &width, &height);
    app::report("info", join("video ", SDL_GetCurrentVideoDriver(), ", renderer ", info.name, ", ",
                             width, " x ", height, " pixels"));
  }

  void tell_where() {
    if (is_verbose_ && where_in(game_) != last_told_) {
      last_told_ = where_in(game_);
      app::report("info", last_told_);
    }
  }

  void draw(double blend) {
    try {
      scene_.draw(game_, blend);
    } catch (const Error& error) {
      game_.warn(error.what());
      scene_.draw(game_, blend);
    }
  }

  // Even with no limit: vsync may be absent, or stop while the window is hidden. In a still menu a
  // frame only looks for input, which SDL's own wait would do every millisecond with a gamepad.
  void wait_for_next_frame() {
    const int limit = game_.settings().frame_limit;
    const int rate = std::clamp(limit > 0 ? limit : 250, 10, game_.menu() ? 60 : 250);
    const double now = now_seconds();
    next_frame_ = std::max(next_frame_ + 1.0 / rate, now);
    SDL_Delay(static_cast<Uint32>((next_frame_ - now) * 1000));
  }

  void follow_full_screen() {
    const bool wanted = game_.settings().full_screen;
    if (std::exchange(is_full_screen_, wanted) != wanted) {
      SDL_SetWindowFullscreen(window_.get(), wanted ? Uint32{SDL_WINDOW_FULLSCREEN_DESKTOP} : 0U);
    }
    SDL_ShowCursor(wanted && !game_.menu() ? SDL_DISABLE : SDL_ENABLE);
  }

  void handle(const SDL_Event& event) {
    switch (event.type) {
      case SDL_QUIT:
        return game_.quit();
      case SDL_KEYDOWN:
      case SDL_KEYUP:
        return handle_key(event.key);
      case SDL_MOUSEMOTION:
        point_at(in_pixels(event.motion.x, event.motion.y));
        return;
      case SDL_MOUSEBUTTONDOWN:
        return handle_click(event.button);
      case SDL_MOUSEWHEEL:
        return event.wheel.y != 0 ? game_.scroll(event.wheel.y > 0) : void();
      case SDL_KEYMAPCHANGED:
        return game_.set_key_names(name_on_layout);
      case SDL_DROPFILE:
      case SDL_DROPTEXT: {
        const std::unique_ptr<char, Release<SDL_free>> dropped(event.drop.file);
        return event.type == SDL_DROPFILE ? game_.open(dropped.get()) : void();
      }
      case SDL_WINDOWEVENT:
        is_stale_ = true;
        return event.window.event == SDL_WINDOWEVENT_FOCUS_LOST ? game_.lose_focus() : void();
      case SDL_RENDER_TARGETS_RESET:
      case SDL_RENDER_DEVICE_RESET:
        is_stale_ = true;
        return;
      default:
        return gamepads_.handle(event, game_);
    }
  }

  // The mouse is in the window's points, which are larger than pixels at a high DPI.
  Vec in_pixels(int x, int y) const {
    SDL_Point points{};
    SDL_Point pixels{};
    SDL_GetWindowSize(window_.get(), &points.x, &points.y);
    SDL_GetRendererOutputSize(renderer_.get(), &pixels.x, &pixels.y);
    return Vec{1.0 * x, 1.0 * y} * (1.0 * pixels.x / std::max(points.x, 1));
  }

  bool point_at(Vec pixel) {
    // The rows on the screen may be those of a menu that has just closed.
    const auto row = shown_screen_ == screen_of(game_) ? scene_.row_at(pixel) : std::nullopt;
    if (row) {
      game_.point_at(*row);
    }
    return row.has_value();
  }

  void handle_click(const SDL_MouseButtonEvent& event) {
    const Vec pixel = in_pixels(event.x, event.y);
    if (event.button == SDL_BUTTON_RIGHT) {
      game_.command(app::MenuCommand::back);
    } else if (event.button == SDL_BUTTON_LEFT && point_at(pixel)) {
      game_.click(scene_.step_at(pixel));
    }
  }

  void handle_key(const SDL_KeyboardEvent& event) {
    const auto key = static_cast<app::Key>(event.keysym.scancode);
    if (event.state == SDL_RELEASED) {
      game_.release(key);
    } else if (event.repeat != 0) {
      return;
    } else if (key == app::Key::enter && (event.keysym.mod & KMOD_ALT) != 0) {
      game_.toggle_full_screen();
    } else {
      game_.press(key);
    }
  }

  app::Game& game_;
  bool is_verbose_;
  std::string last_told_;
  Subsystem video_{SDL_INIT_VIDEO};
  Window window_;
  Renderer renderer_;
  Scene scene_;
  Audio audio_;
  Gamepads gamepads_;
  std::optional<app::Screen> shown_screen_;
  double next_frame_ = 0;
  bool is_stale_ = true;  // The window has lost its picture.
  bool is_full_screen_ = false;
};

}  // namespace

void play_in_window(app::Game& game, const Assets& assets, const app::Options& options) {
  SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
  GameWindow window(game, assets, options);
  window.run();
  if (!options.screenshot.empty()) {
    save_png(*window.last_frame(), options.screenshot);
  }
}

}  // namespace cliffhop::sdl
