#pragma once

#include <optional>
#include <span>
#include <string>

#include "app/camera.hpp"
#include "app/menu.hpp"
#include "base/error.hpp"

namespace cliffhop::app {

class UsageError : public Error {
 public:
  using Error::Error;
};

enum class Command { play, check, render, self_test, help, version };

// The command line. An empty string is an option that was not given.
struct Options {
  Command command = Command::play;
  std::string level;
  std::string replay;
  std::string record;
  std::string screenshot;
  std::string render;
  std::string skin;
  std::optional<CameraMode> camera;
  std::optional<Screen> screen;
  bool terminal = false;
  bool headless = false;
  bool trace = false;
  bool verbose = false;
};

Options parse_options(std::span<char*> arguments);
std::string_view usage();

}  // namespace cliffhop::app
