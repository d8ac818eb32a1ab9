#include "app/controls.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace cliffhop::app {
namespace {

// What the keys from `Key::a` on type, without Shift and with it.
constexpr std::string_view typed = "abcdefghijklmnopqrstuvwxyz1234567890\r\x1b\b\t -=[]\\\\;'`,./";
constexpr std::string_view shifted =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ!@#$%^&*()\n\x1b\x7f\t _+{}||:\"~<>?";

constexpr int last_key = 511;

constexpr auto button_names = std::to_array<std::string_view>({"A",
                                                               "B",
                                                               "X",
                                                               "Y",
                                                               "Back",
                                                               "Guide",
                                                               "Start",
                                                               "Left stick",
                                                               "Right stick",
                                                               "Left shoulder",
                                                               "Right shoulder",
                                                               "D-pad up",
                                                               "D-pad down",
                                                               "D-pad left",
                                                               "D-pad right",
                                                               "Share",
                                                               "Paddle 1",
                                                               "Paddle 2",
                                                               "Paddle 3",
                                                               "Paddle 4",
                                                               "Touchpad",
                                                               "Left trigger",
                                                               "Right trigger",
                                                               "Stick up",
                                                               "Stick down",
                                                               "Stick left",
                                                               "Stick right"});

std::string key_name(Key key) {
  // clang-format off
  switch (key) {
    case Key::enter: return "Enter";
    case Key::escape: return "Esc";
    case Key::backspace: return "Backspace";
    case Key::tab: return "Tab";
    case Key::space: return "Space";
    case Key::right: return "Right";
    case Key::left: return "Left";
    case Key::down: return "Down";
    case Key::up: return "Up";
    default: break;
  }
  // clang-format on
  const int code = std::to_underlying(key);
  if (const auto at = static_cast<std::size_t>(code - std::to_underlying(Key::a));
      at < typed.size()) {
    return std::string((at < 26 ? shifted : typed).substr(at, 1));
  }
  const int function = code - std::to_underlying(Key::f1) + 1;
  return function >= 1 && function <= 12 ? join("F", function) : join("Key ", code);
}

int code_of(Control control) {
  return std::visit([](auto held) { return static_cast<int>(held); }, control);
}

}  // namespace

std::optional<Key> key_typing(char character) {
  const std::size_t at = std::min(typed.find(character), shifted.find(character));
  if (at == std::string_view::npos) {
    return std::nullopt;
  }
  return static_cast<Key>(std::to_underlying(Key::a) + static_cast<int>(at));
}

std::string control_name(Control control) {
  const Key* const key = std::get_if<Key>(&control);
  return key != nullptr ? key_name(*key)
                        : std::string(button_names.at(static_cast<std::size_t>(code_of(control))));
}

bool is_reserved(Control control) {
  if (const Key* const key = std::get_if<Key>(&control)) {
    return *key == Key::escape || *key == Key::f1 || *key == Key::f11 || *key < Key::a ||
           code_of(control) > last_key;
  }
  const Button button = std::get<Button>(control);
  return button == Button::start || button == Button::guide || button < Button::a ||
         button >= Button::stick_up;
}

Bindings Bindings::default_keys() {
  Bindings keys;
  keys.controls_ = {{{Key::left, Key::a},
                     {Key::right, Key::d},
                     {Key::up, Key::w},
                     {Key::down, Key::s},
                     {Key::space},
                     {Key::x, Key::j},
                     {Key::r},
                     {Key::c}}};
  return keys;
}

Bindings Bindings::default_buttons() {
  Bindings buttons;
  buttons.controls_ = {{{Button::left},
                        {Button::right},
                        {Button::up},
                        {Button::down},
                        {Button::a},
                        {Button::x, Button::right_trigger},
                        {Button::back},
                        {Button::y}}};
  return buttons;
}

const std::vector<Control>& Bindings::controls(Action action) const {
  return controls_.at(static_cast<std::size_t>(action));
}

std::optional<Action> Bindings::action_of(Control control) const {
  for (std::size_t index = 0; index < controls_.size(); ++index) {
    if (std::ranges::contains(controls_[index], control)) {
      return static_cast<Action>(index);
    }
  }
  return std::nullopt;
}

void Bindings::bind(Action action, Control control) {
  std::vector<Control>& own = controls_.at(static_cast<std::size_t>(action));
  const auto owner = action_of(control);
  if (owner == action) {
    own = {control};
    return;
  }
  if (owner) {
    std::vector<Control>& other = controls_.at(static_cast<std::size_t>(*owner));
    std::erase(other, control);
    if (other.empty()) {
      other.push_back(own.back());
      own.pop_back();
    }
  }
  own = own.empty() ? std::vector{control} : std::vector{control, own.front()};
}

std::string Bindings::to_text() const {
  std::string text;
  for (const std::vector<Control>& own : controls_) {
    text += text.empty() ? "" : ",";
    for (const Control control : own) {
      text += join(" ", code_of(control));
    }
  }
  return text.substr(1);
}

template <class Device>
std::optional<Bindings> Bindings::from_text(std::string_view text) {
  Bindings read;
  for (std::vector<Control>& own : read.controls_) {
    std::string_view codes = text.substr(0, text.find(','));
    text.remove_prefix(std::min(codes.size() + 1, text.size()));
    while (!codes.empty()) {
      const Control control = static_cast<Device>(parse_number<int>(take_word(codes)).value_or(-1));
      if (is_reserved(control) || read.action_of(control) || own.size() == 2) {
        return std::nullopt;
      }
      own.push_back(control);
    }
    if (own.empty()) {
      return std::nullopt;
    }
  }
  return text.empty() ? std::optional(read) : std::nullopt;
}

template std::optional<Bindings> Bindings::from_text<Key>(std::string_view);
template std::optional<Bindings> Bindings::from_text<Button>(std::string_view);

std::optional<MenuCommand> menu_command(Control control, std::optional<Action> bound_to) {
  struct Fixed {
    Key key;
    Button button;
    MenuCommand command;
  };
  static constexpr auto fixed =
      std::to_array<Fixed>({{Key::up, Button::up, MenuCommand::up},
                            {Key::down, Button::down, MenuCommand::down},
                            {Key::left, Button::left, MenuCommand::left},
                            {Key::right, Button::right, MenuCommand::right},
                            {Key::enter, Button::a, MenuCommand::confirm},
                            {Key::keypad_enter, Button::start, MenuCommand::confirm},
                            {Key::escape, Button::b, MenuCommand::back},
                            {Key::backspace, Button::b, MenuCommand::back}});
  for (const Fixed& row : fixed) {
    if (control == Control(row.key) || control == Control(row.button)) {
      return row.command;
    }
  }
  // clang-format off
  switch (bound_to.value_or(Action::camera)) {
    case Action::left: return MenuCommand::left;
    case Action::right: return MenuCommand::right;
    case Action::up: return MenuCommand::up;
    case Action::down: return MenuCommand::down;
    case Action::jump: return MenuCommand::confirm;
    default: return std::nullopt;
  }
  // clang-format on
}

}  // namespace cliffhop::app
