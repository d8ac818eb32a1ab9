#include "prove/x_server.hpp"

#include <sys/stat.h>
#include <xcb/xcb.h>

#include <algorithm>
#include <cstring>
#include <format>
#include <span>

#include "base/error.hpp"
#include "prove/launch.hpp"

namespace ship {
namespace {

constexpr int screen_width = 1920;
constexpr int screen_height = 1200;
constexpr int smallest_window = 16;  // Wine and SDL keep tiny helper windows.
constexpr std::chrono::minutes server_start_limit{2};
// Long enough for a game that looks at the keys only once a frame.
constexpr const char* hold_seconds = "0.1";

/// Null if the request failed, as when a window has just gone.
template <typename Reply>
auto owned(Reply* reply) {
  return std::unique_ptr<Reply, void (*)(void*)>(reply, std::free);
}

/// Xvfb creates this directory only as root, and without it has no socket that a sandbox can mount.
void create_socket_directory() {
  constexpr const char* path = "/tmp/.X11-unix";
  constexpr mode_t mode = 01777;
  if (mkdir(path, mode) == 0 ? chmod(path, mode) != 0 : errno != EEXIST) {
    throw Error("cannot create {}: {}", path, std::strerror(errno));
  }
}

Command xvfb_command(bool with_opengl) {
  create_socket_directory();
  Layers layers{ensure_layer("xvfb")};
  if (with_opengl) {
    layers.push_back(ensure_layer("mesa-amd64"));
  }
  Environment environment = get_layer_environment(layers, 64);
  environment["LD_LIBRARY_PATH"] = join(list_library_directories(layers, 64), ":");
  // Xvfb finds xkbcomp relative to this directory, and passes -xkbdir to it through a shell.
  const fs::path directory = layers.front() / "usr";
  return {{directory / "bin/Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-br", "-fp",
           "built-ins", "-xkbdir", "share/X11/xkb", "-screen", "0",
           std::format("{}x{}x24", screen_width, screen_height),
           with_opengl ? "+extension" : "-extension", "GLX"},
          directory,
          environment};
}

std::string display_number(Process& xvfb) {
  if (!poll_until(xvfb, server_start_limit, [&] { return xvfb.output().ends_with('\n'); })) {
    throw Error("Xvfb did not start:\n{}", trim(xvfb.errors()));
  }
  return std::string(trim(xvfb.output()));
}

}  // namespace

XServer::XServer(bool with_opengl)
    : process_(xvfb_command(with_opengl), Process::Output::captured),
      number_(display_number(process_)),
      connection_(xcb_connect(display().c_str(), nullptr), xcb_disconnect) {
  if (xcb_connection_has_error(connection_.get()) != 0) {
    throw Error("cannot connect to Xvfb on display {}:\n{}", display(), trim(process_.errors()));
  }
  root_ = xcb_setup_roots_iterator(xcb_get_setup(connection_.get())).data->root;
  const std::uint32_t events = XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY;
  xcb_change_window_attributes(connection_.get(), root_, XCB_CW_EVENT_MASK, &events);
  xcb_flush(connection_.get());
}

std::uint32_t XServer::atom(std::string_view name) const {
  auto* x = connection_.get();
  const auto reply = owned(xcb_intern_atom_reply(
      x, xcb_intern_atom(x, 0, static_cast<std::uint16_t>(name.size()), &name.front()), nullptr));
  return reply ? reply->atom : 0;
}

std::array<std::uint32_t, 3> XServer::property(std::uint32_t window, std::string_view name) const {
  auto* x = connection_.get();
  std::array<std::uint32_t, 3> words{};
  const auto reply = owned(xcb_get_property_reply(
      x, xcb_get_property(x, 0, window, atom(name), XCB_ATOM_ANY, 0, words.size()), nullptr));
  if (reply && reply->format == 32) {
    std::memcpy(words.data(), xcb_get_property_value(reply.get()),
                reply->value_len * sizeof(words[0]));
  }
  return words;
}

// Wine gives a message box no type of its own. Unlike any SDL window, it has a title bar and yet
// cannot be minimised.
bool XServer::is_dialog(std::uint32_t window) const {
  constexpr std::uint32_t has_functions = 1;
  constexpr std::uint32_t minimise_function = 8;
  constexpr std::uint32_t title_decoration = 8;
  const auto [flags, functions, decorations] = property(window, "_MOTIF_WM_HINTS");
  return property(window, "_NET_WM_WINDOW_TYPE")[0] == atom("_NET_WM_WINDOW_TYPE_DIALOG") ||
         ((flags & has_functions) != 0 && (functions & minimise_function) == 0 &&
          (decorations & title_decoration) != 0);
}

// A window manager would. Wine waits two seconds for it each time that SDL remakes its window.
void XServer::acknowledge(std::uint32_t window, bool shown) const {
  const std::array<std::uint32_t, 2> state{shown ? 1U : 0U, XCB_NONE};
  if (property(window, "WM_STATE")[0] != state[0]) {
    const std::uint32_t name = atom("WM_STATE");
    auto* x = connection_.get();
    xcb_discard_reply(x, xcb_change_property_checked(x, XCB_PROP_MODE_REPLACE, window, name, name,
                                                     32, state.size(), state.data())
                             .sequence);
    xcb_flush(x);
  }
}

// A window manager would. Without, such a game draws a screen's worth into its small window.
void XServer::grant_full_screen() const {
  auto* x = connection_.get();
  const std::uint32_t full_screen = atom("_NET_WM_STATE_FULLSCREEN");
  const auto fill_screen = [&](std::uint32_t window) {
    const std::array<std::uint32_t, 4> place{0, 0, screen_width, screen_height};
    xcb_configure_window(x, window,
                         XCB_CONFIG_WINDOW_X | XCB_CONFIG_WINDOW_Y | XCB_CONFIG_WINDOW_WIDTH |
                             XCB_CONFIG_WINDOW_HEIGHT,
                         place.data());
  };
  while (const auto event = owned(xcb_poll_for_event(x))) {
    constexpr int sent_by_a_client = 0x80;
    if (event->response_type == (XCB_CLIENT_MESSAGE | sent_by_a_client)) {
      const auto* request = reinterpret_cast<const xcb_client_message_event_t*>(event.get());
      const bool removes = request->data.data32[0] == 0;
      if (!removes && request->data.data32[1] == full_screen) {
        fill_screen(request->window);
      }
    } else if (event->response_type == XCB_MAP_NOTIFY) {
      const auto window = reinterpret_cast<const xcb_map_notify_event_t*>(event.get())->window;
      if (std::ranges::contains(property(window, "_NET_WM_STATE"), full_screen)) {
        fill_screen(window);
      }
    }
  }
}

std::optional<XWindow> XServer::main_window() const {
  grant_full_screen();
  auto* x = connection_.get();
  const auto tree = owned(xcb_query_tree_reply(x, xcb_query_tree(x, root_), nullptr));
  if (!tree) {
    throw Error("Xvfb has stopped:\n{}", trim(process_.errors()));
  }
  const auto rank = [](const XWindow& window) {
    return std::pair(window.is_dialog, window.width * window.height);
  };
  std::optional<XWindow> best;
  for (const auto id : std::span(xcb_query_tree_children(tree.get()), tree->children_len)) {
    const auto state =
        owned(xcb_get_window_attributes_reply(x, xcb_get_window_attributes(x, id), nullptr));
    const auto place = owned(xcb_get_geometry_reply(x, xcb_get_geometry(x, id), nullptr));
    const bool shown = state && state->map_state == XCB_MAP_STATE_VIEWABLE;
    acknowledge(id, shown);
    if (!shown || !place || state->_class != XCB_WINDOW_CLASS_INPUT_OUTPUT) {
      continue;
    }
    const int left = place->x + place->border_width;
    const int top = place->y + place->border_width;
    XWindow window{id, std::max(left, 0), std::max(top, 0)};
    window.width = std::min(left + place->width, screen_width) - window.x;
    window.height = std::min(top + place->height, screen_height) - window.y;
    window.is_dialog = is_dialog(id);
    if (std::min(window.width, window.height) >= smallest_window &&
        (!best || rank(window) > rank(*best))) {
      best = window;
    }
  }
  return best;
}

Picture XServer::picture_of(const XWindow& window) const {
  auto* x = connection_.get();
  const auto request =
      xcb_get_image(x, XCB_IMAGE_FORMAT_Z_PIXMAP, root_, static_cast<std::int16_t>(window.x),
                    static_cast<std::int16_t>(window.y), static_cast<std::uint16_t>(window.width),
                    static_cast<std::uint16_t>(window.height), ~0U);
  const auto image = owned(xcb_get_image_reply(x, request, nullptr));
  if (!image) {
    throw Error("Xvfb gave no picture:\n{}", trim(process_.errors()));
  }
  Picture picture{window.width, window.height, std::vector<std::uint32_t>(image->length)};
  std::memcpy(picture.pixels.data(), xcb_get_image_data(image.get()),
              std::span(picture.pixels).size_bytes());
  return picture;
}

void XServer::press_key(const XWindow& window, const std::string& name) const {
  send_input(window, {"keydown", name}, {"keyup", name});
}

void XServer::click(const XWindow& window, int x, int y) const {
  send_input(window,
             {"mousemove", std::to_string(window.x + x), std::to_string(window.y + y), "sleep",
              hold_seconds, "mousedown", "1"},
             {"mouseup", "1"});
}

void XServer::send_input(const XWindow& window, const Strings& press,
                         const Strings& release) const {
  // There is no window manager to give the focus. If the window has gone, the next step says so.
  xcb_discard_reply(connection_.get(),
                    xcb_set_input_focus_checked(connection_.get(), XCB_INPUT_FOCUS_POINTER_ROOT,
                                                window.id, XCB_CURRENT_TIME)
                        .sequence);
  xcb_flush(connection_.get());
  Command command{
      {ensure_layer("xvfb") / "usr/bin/xdotool"}, {}, Environment{{"DISPLAY", display()}}};
  for (const Strings& action : {press, release}) {
    command.arguments.append_range(Strings{"sleep", hold_seconds});
    command.arguments.append_range(action);
  }
  output_of(command);
}

}  // namespace ship
