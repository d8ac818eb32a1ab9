#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/process.hpp"
#include "prove/game.hpp"
#include "prove/hardship.hpp"
#include "prove/layer.hpp"

namespace ship {

/// How to start a game once.
struct Setting {
  std::string name;  ///< Of the run, in the evidence.
  Hardships hardships;
  Strings arguments;
  Environment variables;  ///< For the game, on top of a minimal environment.
  Layers layers;  ///< The system to run on; if empty, the target's test system without OpenGL.
  std::vector<fs::path> shared;  ///< Sockets and folders that it may use.
  Strings emulator;              ///< Goes before the game's binary, even behind a launcher.
  fs::path terminal;             ///< To be its standard input and output.
};

/// A running game, newly installed for a new user. All of its processes end with this.
class Launch {
 public:
  Launch(const Game& game, const Setting& setting);
  ~Launch();
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;

  Process& process() { return *process_; }
  /// How the game ended, and its last words.
  std::string ending();
  /// Keeps what the game has printed as evidence.
  void keep_log() const;

 private:
  const Game& game_;
  std::string name_;
  ScratchFolder folder_;
  std::optional<Process> process_;
};

/// Polls until the condition holds (true), or the process ends or the time is up (false).
bool poll_until(Process& process, std::chrono::milliseconds limit,
                const std::function<bool()>& condition);

/// "1.5 s".
std::string in_seconds(std::chrono::milliseconds time);

}  // namespace ship
