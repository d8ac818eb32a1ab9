#include "sdl/cues.hpp"

#include <cmath>
#include <ranges>

namespace cliffhop::sdl {
namespace {

struct Cue {
  std::string_view sound;
  bool only_nearby = false;  // It can happen anywhere in the level, without the player.
};

Cue cue_for(sim::Effect effect) {
  using enum sim::Effect;
  // clang-format off
  switch (effect) {
    case restart: return {"back"};
    case start: return {"accept"};
    case finish: return {"finish"};
    case jump: return {"jump"};
    case land: return {"land"};
    case bounce: return {"bounce"};
    case shot: return {"shot"};
    case enemy_shot: return {"enemy-shot", true};
    case ricochet: return {"ricochet", true};
    case hit: return {"hit"};
    case explosion: return {"explosion"};
    case hurt: return {"hurt"};
    case sent_back: return {"fall"};
    case splash: return {"splash"};
    case checkpoint: return {"checkpoint"};
    case message: return {"message"};
    case button: return {"button"};
    case door: return {"door"};
    case teleport: return {"teleport"};
    case arrival: return {};
    case crack: return {"crack", true};
    case shatter: return {"shatter", true};
    case wave: return {"wave"};
    case goal_opened: return {"checkpoint"};
  }
  // clang-format on
  return {};
}

std::string_view cue_for(app::MenuSound sound) {
  using enum app::MenuSound;
  // clang-format off
  switch (sound) {
    case move: return "move";
    case change: return "message";
    case confirm: return "accept";
    case back: return "back";
    case refuse: return "refuse";
    case medal: break;
  }
  // clang-format on
  return "medal";
}

}  // namespace

std::string_view tune_for(app::Music music, level::Theme theme) {
  if (music == app::Music::menu || music == app::Music::ending) {
    return "title";
  }
  // A level that names no theme is a meadow, whose tune does not suit a gunfight.
  const bool is_too_calm = theme == level::Theme::meadow && music == app::Music::battle;
  return level::name_of_theme(is_too_calm ? level::Theme::base : theme);
}

std::vector<std::string_view> sounds_for(const app::Effects& effects, sim::Vec listener) {
  constexpr sim::Vec earshot{14 * sim::tile_size, 8 * sim::tile_size};
  auto sounds = effects.menu |
                std::views::transform([](app::MenuSound sound) { return cue_for(sound); }) |
                std::ranges::to<std::vector<std::string_view>>();
  if (effects.is_backdrop) {
    return sounds;
  }
  for (const sim::Events& events : effects.ticks) {
    for (const sim::Event& event : events.list) {
      const Cue cue = cue_for(event.effect);
      const sim::Vec away = event.position - listener;
      const bool is_near = std::abs(away.x) < earshot.x && std::abs(away.y) < earshot.y;
      if (!cue.sound.empty() && (is_near || !cue.only_nearby)) {
        sounds.push_back(cue.sound);
      }
    }
  }
  return sounds;
}

}  // namespace cliffhop::sdl
