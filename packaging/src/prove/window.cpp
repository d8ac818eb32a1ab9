#include "prove/window.hpp"

#include <format>

#include "prove/host.hpp"
#include "prove/smoke_step.hpp"
#include "prove/test_system.hpp"
#include "prove/x_server.hpp"

namespace ship {
namespace {

// A dialog waits for a player, so there is no point in waiting long for it.
constexpr int dialog_moments = 3;

/// Carries out smoke steps on a running game.
class Player {
 public:
  Player(const Game& game, const XServer& server, Launch& launch)
      : game_(game), server_(server), launch_(launch) {}

  const Picture& seen() const { return seen_; }

  Failure operator()(const smoke::Wait& wait) {
    return launch_.process().wait_for(wait.time) ? Failure(launch_.ending()) : std::nullopt;
  }

  Failure operator()(const smoke::Key& key) {
    return with_window([&](const XWindow& window) -> Failure {
      server_.press_key(window, key.name);
      return std::nullopt;
    });
  }

  Failure operator()(const smoke::Click& click) {
    return with_window([&](const XWindow& window) -> Failure {
      if (click.x >= window.width || click.y >= window.height) {
        return std::format("the window is only {} x {}", window.width, window.height);
      }
      server_.click(window, click.x, click.y);
      return std::nullopt;
    });
  }

  Failure operator()(smoke::ExpectPicture) {
    return expect([&] { return seen_.has_several_colours(); }, "its window stayed blank");
  }

  Failure operator()(smoke::ExpectChange) {
    const Picture before = seen_;
    // The blank between two screens is not the change that is meant.
    return expect([&] { return seen_.has_several_colours() && seen_.clearly_differs_from(before); },
                  "no new picture came");
  }

  Failure operator()(const smoke::ExpectColour& wanted) {
    const auto colour = [&] { return seen_.colour_at(wanted.x, wanted.y); };
    const Failure failure =
        expect([&] { return colour() && same_colour(*colour(), wanted.rgb); }, "it never came");
    return failure && colour() ? std::format("{}; the colour was #{:06x}", *failure, *colour())
                               : failure;
  }

 private:
  Failure with_window(const std::function<Failure(const XWindow&)>& act) {
    std::optional<XWindow> window;
    const bool there = poll_until(launch_.process(), game_.limits.patience, [&] {
      window = server_.main_window();
      return window.has_value();
    });
    return there ? act(*window) : gave_up("it showed no window");
  }

  Failure expect(const std::function<bool()>& condition, std::string_view complaint) {
    std::optional<XWindow> window;
    auto last_without_dialog = std::chrono::steady_clock::now();
    const bool settled = poll_until(launch_.process(), game_.limits.patience, [&] {
      const auto now = std::chrono::steady_clock::now();
      window = server_.main_window();
      if (window) {
        seen_ = server_.picture_of(*window);
      }
      if (window && window->is_dialog) {
        return now - last_without_dialog > game_.limits.moment * dialog_moments;
      }
      last_without_dialog = now;
      return window && condition();
    });
    if (!settled) {
      return gave_up(window ? complaint : "it showed no window");
    }
    return window->is_dialog ? Failure("it showed a message box") : std::nullopt;
  }

  std::string gave_up(std::string_view complaint) {
    return launch_.process().wait_for({})
               ? launch_.ending()
               : std::format("{} in {}", complaint, in_seconds(game_.limits.patience));
  }

  const Game& game_;
  const XServer& server_;
  Launch& launch_;
  Picture seen_;
};

WindowRun play(const Game& game, const XServer& server, Launch& launch, const std::string& name) {
  Strings steps{"expect picture"};
  steps.append_range(game.manifest.smoke);
  Player player(game, server, launch);
  for (std::size_t number = 0; number < steps.size(); ++number) {
    const Failure failure = std::visit(player, parse_smoke_step(steps[number]));
    if (steps[number].contains("expect") && !player.seen().pixels.empty()) {
      write_png(game.evidence_file(std::format("-{}-{}.png", name, number)), player.seen());
    }
    if (failure) {
      return {number == 0
                  ? *failure
                  : std::format("at smoke step {}, \"{}\": {}", number, steps[number], *failure)};
    }
  }
  if (const Failure failure = player(smoke::Wait{game.limits.moment})) {
    return {"after its window showed, " + *failure};
  }
  // By now a fade is over, so this is likely the better picture.
  const auto window = server.main_window();
  const Picture last = window ? server.picture_of(*window) : Picture{};
  if (window && window->is_dialog) {
    return {"after its window showed, a message box came up"};
  }
  return {.picture = last.has_several_colours() ? last : player.seen()};
}

}  // namespace

WindowRun run_in_window(const Game& game, Setting setting) {
  const bool with_opengl = !setting.hardships.contains(Hardship::no_opengl);
  setting.layers = ensure_test_system(game.target, with_opengl);
  const XServer server(with_opengl);
  setting.variables = {{"DISPLAY", server.display()},
                       {"SDL_VIDEODRIVER", game.target.is_linux() ? "x11" : "windows"}};
  setting.shared = {server.socket()};
  Launch launch(game, setting);
  WindowRun run = play(game, server, launch, setting.name);
  launch.keep_log();
  if (!game.has_manifest && launch.process().wait_for({}) == 0) {
    throw CannotRun("it ended with success, and no manifest says that it should keep a window");
  }
  return run;
}

}  // namespace ship
