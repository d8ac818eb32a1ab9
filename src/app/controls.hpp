#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "app/menu.hpp"

// Keys and gamepad buttons, and what they are bound to.
namespace cliffhop::app {

// A key's position, as its USB usage number, which is also its SDL scancode. Any from 4 to 511 is
// valid; the names are an American keyboard's.
enum class Key : int {
  a = 4,
  c = 6,
  d = 7,
  j = 13,
  r = 21,
  s = 22,
  w = 26,
  x = 27,
  enter = 40,
  escape = 41,
  backspace = 42,
  tab = 43,
  space = 44,
  f1 = 58,
  f11 = 68,
  right = 79,
  left = 80,
  down = 81,
  up = 82,
  keypad_enter = 88,
};

// Up to `touchpad`, in the order of SDL's controller buttons.
// clang-format off
enum class Button : int {
  a, b, x, y, back, guide, start, left_click, right_click, left_shoulder, right_shoulder,
  up, down, left, right, share, paddle1, paddle2, paddle3, paddle4, touchpad,
  left_trigger, right_trigger, stick_up, stick_down, stick_left, stick_right,
};
// clang-format on

using Control = std::variant<Key, Button>;

enum class Action { left, right, up, down, jump, fire, restart, camera };
inline constexpr auto action_names = std::to_array<std::string_view>(
    {"left", "right", "up", "down", "jump", "fire", "restart", "camera"});

// The key that types an ASCII character on an American keyboard, with or without Shift.
std::optional<Key> key_typing(char character);

// Such as "Space" or "D-pad left". Keys are named as on an American keyboard.
std::string control_name(Control control);

// Escape, Start and the like, which keep their meaning so that nobody is locked out.
bool is_reserved(Control control);

// One device's bindings. Every action has one or two controls, and no control has two actions.
class Bindings {
 public:
  static Bindings default_keys();
  static Bindings default_buttons();

  const std::vector<Control>& controls(Action action) const;
  std::optional<Action> action_of(Control control) const;

  // Makes `control` the action's first, and its former first the second. One that the action
  // already has becomes its only one. An action that loses its last gets one of this action's.
  void bind(Action action, Control control);

  // Such as "80 4, 79 7, ...": each action's codes. Reading gives nothing if a rule is broken.
  std::string to_text() const;
  template <class Device>
  static std::optional<Bindings> from_text(std::string_view text);

  bool operator==(const Bindings&) const = default;

 private:
  std::array<std::vector<Control>, action_names.size()> controls_;
};

// What a control does in a menu. The arrows, Enter, Escape, the d-pad, A and B never change.
std::optional<MenuCommand> menu_command(Control control, std::optional<Action> bound_to);

}  // namespace cliffhop::app
