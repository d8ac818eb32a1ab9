#pragma once

#include <cstdlib>
#include <memory>
#include <vector>

#include "terminal/canvas.hpp"
#include "terminal/input.hpp"

namespace cliffhop::terminal {

// The terminal, taken over for as long as this lives: device_linux.cpp or device_windows.cpp.
class Device {
 public:
  virtual ~Device() = default;

  virtual Format format() const = 0;
  virtual bool has_releases() const = 0;

  // Returns as soon as there is input, or after `seconds`. Only keys, `quit` and `focus_lost`.
  virtual std::vector<Input> wait(double seconds) = 0;

  // False while the terminal is behind with earlier frames.
  virtual bool is_ready() const = 0;

  // Sends what differs from the last frame, without waiting for the terminal. Returns how many
  // bytes that put on a line, if there is one.
  virtual std::size_t show(const Canvas& canvas) = 0;

  // Whether the screen has been lost or resized since the last frame.
  virtual bool needs_frame() const = 0;
};

// Throws if there is no terminal to play in.
void require_terminal();
std::unique_ptr<Device> open_device();

inline bool wants_colour() {
  const char* const value = std::getenv("NO_COLOR");
  return value == nullptr || *value == '\0';
}

}  // namespace cliffhop::terminal
