#include <SDL.h>

#include "app/console.hpp"
#include "base/os.hpp"
#include "sdl/commands.hpp"
#include "sdl/window.hpp"
#include "terminal/play.hpp"
#include "version.hpp"

namespace {

using namespace cliffhop;

sdl::FrontEnd front_end(const app::Options& options) {
  if (options.terminal) {
    return terminal::play;
  }
  return options.headless ? sdl::play_headless : sdl::play_in_window;
}

void run(const app::Options& options) {
  switch (options.command) {
    case app::Command::help:
      return app::print(app::usage());
    case app::Command::version:
      return app::print(join("cliffhop ", program_version, "\n"));
    case app::Command::play:
      return sdl::play(Assets(), options, front_end(options));
    case app::Command::check:
      return sdl::check(Assets(), options);
    case app::Command::render:
      return sdl::render(Assets(), options);
    case app::Command::self_test:
      return sdl::self_test(Assets());
  }
}

}  // namespace

// On Windows, SDL2main supplies the arguments in UTF-8.
int main(int argc, char* argv[]) {
  int status = 0;
  bool is_for_a_player = false;
  try {
    const app::Options options = app::parse_options({argv, static_cast<std::size_t>(argc)});
    is_for_a_player =
        options.command == app::Command::play && !options.headless && !options.terminal;
    run(options);
  } catch (const std::exception& error) {
    status = dynamic_cast<const app::UsageError*>(&error) != nullptr ? 2 : 1;
    app::report("error", error.what());
    // Only for a player: a script would wait on the box for ever.
    if (is_for_a_player && !os::has_console()) {
      SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Cliffhop cannot start",
                               printable(error.what()).c_str(), nullptr);
    }
  }
  SDL_Quit();
  return status;
}
