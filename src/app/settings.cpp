#include "app/settings.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace cliffhop::app {
namespace {

constexpr auto frame_limits = std::to_array({0, 30, 60, 120, 144});
constexpr auto cameras = std::to_array({CameraMode::fixed, CameraMode::zone, CameraMode::fluid});

template <class Value>
void step_through(std::span<const Value> values, Value& value, int step) {
  if (!values.empty()) {
    const auto at = std::ranges::find(values, value) - values.begin();
    value = values.begin()[(at + step + std::ssize(values)) % std::ssize(values)];
  }
}

std::optional<bool> switch_in(std::string_view text) {
  return text == "on" || text == "off" ? std::optional(text == "on") : std::nullopt;
}

std::optional<int> number_in(std::string_view text, int most) {
  const auto number = parse_number<int>(text);
  return number && *number >= 0 && *number <= most ? number : std::nullopt;
}

template <class Value>
bool assign(Value& setting, const std::optional<Value>& value) {
  if (value) {
    setting = *value;
  }
  return value.has_value();
}

}  // namespace

std::optional<Action> Settings::action_of(Control control) const {
  const Button* const button = std::get_if<Button>(&control);
  if (button == nullptr) {
    return keys.action_of(control);
  }
  // clang-format off
  switch (*button) {
    case Button::stick_up: return Action::up;
    case Button::stick_down: return Action::down;
    case Button::stick_left: return Action::left;
    case Button::stick_right: return Action::right;
    default: return buttons.action_of(control);
  }
  // clang-format on
}

void adjust(Settings& settings, Item item, int step, std::span<const std::string> skins) {
  const auto slide = [&](int& volume) { volume = std::clamp(volume + 10 * step, 0, 100); };
  // clang-format off
  switch (item) {
    case Item::camera: step_through<CameraMode>(cameras, settings.camera, step); break;
    case Item::skin: step_through(skins, settings.skin, step); break;
    case Item::frame_limit: step_through<int>(frame_limits, settings.frame_limit, step); break;
    case Item::ghost: settings.ghost = !settings.ghost; break;
    case Item::full_screen: settings.full_screen = !settings.full_screen; break;
    case Item::music_volume: slide(settings.music_volume); break;
    case Item::effects_volume: slide(settings.effects_volume); break;
    default: break;
  }
  // clang-format on
}

SettingTexts to_texts(const Settings& settings) {
  SettingTexts texts;
  texts["camera"] = camera_name(settings.camera);
  texts["skin"] = settings.skin;
  texts["ghost"] = settings.ghost ? "on" : "off";
  texts["music"] = join(settings.music_volume);
  texts["effects"] = join(settings.effects_volume);
  texts["full-screen"] = settings.full_screen ? "on" : "off";
  texts["frame-limit"] = join(settings.frame_limit);
  texts["keys"] = settings.keys.to_text();
  texts["buttons"] = settings.buttons.to_text();
  return texts;
}

bool set_from_text(Settings& settings, std::string_view name, std::string_view value) {
  if (name == "skin" && !value.empty()) {
    settings.skin = value;
    return true;
  }
  return (name == "camera" && assign(settings.camera, camera_named(value))) ||
         (name == "ghost" && assign(settings.ghost, switch_in(value))) ||
         (name == "music" && assign(settings.music_volume, number_in(value, 100))) ||
         (name == "effects" && assign(settings.effects_volume, number_in(value, 100))) ||
         (name == "full-screen" && assign(settings.full_screen, switch_in(value))) ||
         (name == "frame-limit" && assign(settings.frame_limit, number_in(value, 1000))) ||
         (name == "keys" && assign(settings.keys, Bindings::from_text<Key>(value))) ||
         (name == "buttons" && assign(settings.buttons, Bindings::from_text<Button>(value)));
}

}  // namespace cliffhop::app
