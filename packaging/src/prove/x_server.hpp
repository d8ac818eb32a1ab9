#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "base/process.hpp"
#include "prove/picture.hpp"

struct xcb_connection_t;

namespace ship {

/// The part of a top-level window that is on the screen.
struct XWindow {
  std::uint32_t id = 0;
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  bool is_dialog = false;  ///< Such as the message box of a game that could not start.
};

/// A private Xvfb, to look at and to type on.
class XServer {
 public:
  explicit XServer(bool with_opengl);

  std::string display() const { return ":" + number_; }
  fs::path socket() const { return "/tmp/.X11-unix/X" + number_; }

  /// A dialog, which would make a blank window under it look like a picture; else the largest.
  std::optional<XWindow> main_window() const;
  Picture picture_of(const XWindow& window) const;
  void press_key(const XWindow& window, const std::string& name) const;
  void click(const XWindow& window, int x, int y) const;

 private:
  std::uint32_t atom(std::string_view name) const;
  /// Its first words; zeros if it is absent.
  std::array<std::uint32_t, 3> property(std::uint32_t window, std::string_view name) const;
  bool is_dialog(std::uint32_t window) const;
  void acknowledge(std::uint32_t window, bool shown) const;
  void grant_full_screen() const;
  void send_input(const XWindow& window, const Strings& press, const Strings& release) const;

  Process process_;
  std::string number_;
  std::unique_ptr<xcb_connection_t, void (*)(xcb_connection_t*)> connection_;
  std::uint32_t root_ = 0;
};

}  // namespace ship
