#include "app/hud.hpp"

#include "app/run.hpp"
#include "base/text.hpp"

namespace cliffhop::app {

Hud hud_of(const sim::World& world, const sim::State& state) {
  Hud hud;
  if (state.clock_start) {
    hud.clock = running_time(state.tick - *state.clock_start);
  }
  if (state.finish) {
    hud.banner = "Finished in " + exact_time(*state.finish);
  }
  if (world.rules == sim::Rules::adventure) {
    hud.health = state.player.health;
    hud.full_health = sim::full_health;
  }
  if (state.score > 0 || state.waves.last > 0) {
    hud.score =
        join("Score ", state.score, state.multiplier > 1 ? join(" x", state.multiplier) : "");
  }
  if (state.waves.current > 0) {
    hud.wave = join("Wave ", state.waves.current, " of ", state.waves.last);
  }
  if (state.message) {
    const auto& message = std::get<sim::Message>(world.entities.at(*state.message).kind);
    hud.speaker = displayable(message.who);
    hud.message = displayable(message.text);
  }
  return hud;
}

std::string displayable(std::string_view text) {
  constexpr std::size_t longest = 400;
  std::string_view rest = text;
  while (!rest.empty() && text.size() - rest.size() < longest) {
    take_character(rest);
  }
  return join(printable(text.substr(0, text.size() - rest.size())), rest.empty() ? "" : "...");
}

}  // namespace cliffhop::app
