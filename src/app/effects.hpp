#pragma once

#include <vector>

#include "sim/tick.hpp"

namespace cliffhop::app {

enum class MenuSound { move, change, confirm, back, refuse, medal };
enum class Music { menu, race, explore, battle, ending };

// What happened since the last frame, for sounds and particles.
struct Effects {
  std::vector<sim::Events> ticks;  // One for each tick of the world on show.
  bool is_backdrop = false;        // That world is behind a menu: to be seen, not heard.
  bool started_over = false;       // The world began again or is another: particles are stale.
  std::vector<MenuSound> menu;
};

}  // namespace cliffhop::app
