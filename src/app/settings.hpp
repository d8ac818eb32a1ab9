#pragma once

#include <map>
#include <span>
#include <string>

#include "app/camera.hpp"
#include "app/controls.hpp"

namespace cliffhop::app {

struct Settings {
  CameraMode camera = CameraMode::fluid;
  std::string skin = "hop";  // NAME for the asset skins/NAME.png.
  bool ghost = true;
  int music_volume = 70;  // Percent.
  int effects_volume = 80;
  bool full_screen = false;
  int frame_limit = 0;  // Frames a second; 0 for the display's own rate.
  Bindings keys = Bindings::default_keys();
  Bindings buttons = Bindings::default_buttons();

  bool operator==(const Settings&) const = default;
  std::optional<Action> action_of(Control control) const;
};

// Steps the setting that `item` stands for to its next value, or with -1 to its previous one.
void adjust(Settings& settings, Item item, int step, std::span<const std::string> skins);

// Settings as a save holds them, by name.
using SettingTexts = std::map<std::string, std::string>;
SettingTexts to_texts(const Settings& settings);

// False, with nothing changed, if there is no such setting or value.
bool set_from_text(Settings& settings, std::string_view name, std::string_view value);

}  // namespace cliffhop::app
