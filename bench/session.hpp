#pragma once

#include "measure.hpp"
#include "prove/x_server.hpp"

namespace ship::bench {

/// The figures that a player meets: this checkout's linux-x64 release, under Xvfb with no GPU.
class PlayerSession {
 public:
  explicit PlayerSession(const fs::path& folder);

  /// In milliseconds, until the window shows the title.
  Comparison first_frame(int repeats) const;
  /// In percent of a core: the title, behind which a level plays; and the pause menu.
  Comparison title_load(int repeats) const;
  Comparison pause_load(int repeats) const;
  /// In MB: the most that a second of any campaign level takes.
  Comparison peak_memory() const;

 private:
  Command game(const Strings& arguments) const;
  void await_picture(Process& process) const;

  fs::path folder_;
  fs::path top_;
  XServer display_{false};
};

}  // namespace ship::bench
