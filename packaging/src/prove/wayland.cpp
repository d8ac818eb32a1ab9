#include <format>

#include "prove/test_system.hpp"
#include "prove/window.hpp"

namespace ship {
namespace {

constexpr std::string_view socket_name = "wayland-0";
constexpr std::chrono::minutes start_limit{2};
constexpr std::uint32_t desktop_colour = 0x1b0d27;  // Any that no game is likely to use.

Command make_weston_command(const fs::path& folder, Environment environment, int width,
                            int height) {
  const fs::path layer = ensure_layer("weston");
  // Weston splits a client's path at spaces, so all paths lead through this symlink.
  fs::create_symlink(layer / "usr", folder / "usr");
  const fs::path libraries = "." / get_library_directory(64);
  environment.merge(get_layer_environment({layer}, 64));
  environment["HOME"] = folder;
  environment["WESTON_MODULE_MAP"] = std::format(
      "headless-backend.so={0}/libweston-14/headless-backend.so;"
      "desktop-shell.so={0}/weston/desktop-shell.so",
      libraries.string());
  write_file(folder / "weston.ini",
             std::format("[shell]\nclient=./usr/libexec/weston-desktop-shell\n"
                         "panel-position=none\nbackground-color=0xff{:06x}\n"
                         "startup-animation=none\nlocking=false\n[input-method]\npath=\n",
                         desktop_colour));
  return {
      {layer / "usr/bin/weston", "--backend=headless-backend.so", "--use-pixman", "--idle-time=0",
       "--debug",  // It allows screenshots.
       std::format("--config={}/weston.ini", folder.string()),
       std::format("--socket={}", socket_name), std::format("--width={}", width),
       std::format("--height={}", height)},
      folder,
      environment};
}

/// A private Weston with an empty desktop.
class Compositor {
 public:
  Compositor(const fs::path& scratch, int width, int height)
      : folder_(scratch),
        process_(make_weston_command(folder(), variables(), width, height),
                 Process::Output::captured) {
    if (!poll_until(process_, start_limit, [&] { return fs::exists(folder() / socket_name); })) {
      throw Error("Weston did not start:\n{}", trim(process_.errors()));
    }
  }

  const fs::path& folder() const { return folder_.path(); }

  Environment variables() const {
    return {{"XDG_RUNTIME_DIR", folder()}, {"WAYLAND_DISPLAY", std::string(socket_name)}};
  }

  Picture screenshot() const {
    const ScratchFolder pictures(folder());
    Process shooter({{folder() / "usr/bin/weston-screenshooter"}, pictures.path(), variables()},
                    Process::Output::captured);
    if (shooter.wait_for(start_limit) != 0 || fs::is_empty(pictures.path())) {
      throw Error("Weston gave no picture:\n{}", trim(shooter.errors()));
    }
    return read_png(pictures.path() / list_files(pictures.path()).front());
  }

 private:
  ScratchFolder folder_;
  Process process_;
};

}  // namespace

Failure run_on_wayland(const Game& game, const Hardships& hardships, int width, int height) {
  const Compositor compositor(game.scratch, width, height);
  Setting setting{.name = "wayland",
                  .hardships = hardships,
                  .variables = compositor.variables(),
                  .layers = ensure_test_system(game.target, true),
                  .shared = {compositor.folder()}};
  setting.hardships.erase(Hardship::no_opengl);  // SDL cannot draw on Wayland without EGL.
  setting.variables["SDL_VIDEODRIVER"] = "wayland";
  setting.variables["SDL_VIDEO_WAYLAND_ALLOW_LIBDECOR"] = "0";  // A title bar is not a picture.
  Launch launch(game, setting);

  Picture picture;
  const bool shown = poll_until(launch.process(), game.limits.patience, [&] {
    picture = compositor.screenshot().without_border(desktop_colour);
    return picture.has_several_colours();
  });
  write_png(game.evidence_file("-wayland.png"), picture);
  const bool ended = launch.process().wait_for(game.limits.moment).has_value();
  launch.keep_log();
  if (ended) {
    return launch.ending();
  }
  return shown ? Failure()
               : std::format("it showed no picture in {}", in_seconds(game.limits.patience));
}

}  // namespace ship
