#include "terminal/key_decoder.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace cliffhop::terminal {
namespace {

using app::Key;

constexpr char escape_byte = '\x1b';
constexpr std::size_t longest_sequence = 128;

// Parameters are numbers in groups: "97:65;1:3". One that is absent is 0.
int parameter(std::string_view text, int group, int part) {
  for (const auto& [separator, count] : {std::pair{';', group}, {':', part}}) {
    for (int skipped = 0; skipped < count; ++skipped) {
      const std::size_t next = text.find(separator);
      text = next == std::string_view::npos ? "" : text.substr(next + 1);
    }
    text = text.substr(0, text.find(separator));
  }
  return parse_number<int>(text).value_or(0);
}

std::optional<Report> with_control(int letter) {
  switch (letter) {
    case 'c':
    case '\\':
      return Report::quit;
    case 'z':
      return Report::suspend;
    case 'l':
      return Report::repaint;
    default:
      return std::nullopt;
  }
}

// For a character, or one of the kitty protocol's numbers for keys that type none.
std::optional<Key> key_numbered(int code) {
  constexpr int keypad_enter = 57414;
  constexpr int keypad_left = 57417;
  constexpr std::array arrows{Key::left, Key::right, Key::up, Key::down};
  // Shift, Control and Alt on the left, then on the right, with their USB numbers.
  constexpr auto modifiers = std::to_array<std::pair<int, int>>(
      {{57441, 225}, {57442, 224}, {57443, 226}, {57447, 229}, {57448, 228}, {57449, 230}});
  if (code >= keypad_left && code < keypad_left + 4) {
    return arrows.at(static_cast<std::size_t>(code - keypad_left));
  }
  for (const auto& [number, usb] : modifiers) {
    if (number == code) {
      return static_cast<Key>(usb);
    }
  }
  switch (code) {
    case '\r':
    case '\n':
      return Key::enter;
    case keypad_enter:
      return Key::keypad_enter;
    case '\t':
      return Key::tab;
    case '\b':
    case 0x7f:
      return Key::backspace;
    case escape_byte:
      return Key::escape;
    default:
      return code >= ' ' && code < 0x7f ? app::key_typing(static_cast<char>(code)) : std::nullopt;
  }
}

std::optional<Key> key_ending_in(char last, int code) {
  constexpr int f1_code = 11;
  switch (last) {
    case 'A':
      return Key::up;
    case 'B':
      return Key::down;
    case 'C':
      return Key::right;
    case 'D':
      return Key::left;
    case 'M':
      return Key::keypad_enter;
    case 'P':
      return Key::f1;
    case '~':
      return code == f1_code ? std::optional(Key::f1) : std::nullopt;
    case 'u':
      return key_numbered(code);
    default:
      return std::nullopt;
  }
}

}  // namespace

void KeyDecoder::feed(std::string_view bytes, std::vector<Input>& inputs) {
  for (const char byte : bytes) {
    take(byte, inputs);
  }
}

void KeyDecoder::settle_escape(std::vector<Input>& inputs) {
  if (holds_escape()) {
    inputs.emplace_back(KeyEvent{Key::escape, Motion::typed});
  }
  pending_.clear();
}

void KeyDecoder::take(char byte, std::vector<Input>& inputs) {
  const bool is_control = byte >= 0 && byte < ' ';
  if (is_control || (holds_escape() && byte != '[' && byte != 'O')) {
    settle_escape(inputs);
  }
  if (pending_.empty() && byte != escape_byte) {
    const auto report = is_control ? with_control(byte == 0x1c ? '\\' : byte + '`') : std::nullopt;
    if (report) {
      inputs.emplace_back(*report);
    } else if (const auto key = key_numbered(byte)) {
      inputs.emplace_back(KeyEvent{*key, Motion::typed});
    }
  } else if (pending_ == "\x1b[[") {  // A function key of the Linux console.
    pending_.clear();
    finish_sequence("", byte == 'A' ? 'P' : '?', inputs);
  } else if (pending_.size() >= 2 && byte >= '@' && byte != '[') {
    finish_sequence(std::exchange(pending_, {}).substr(2), byte, inputs);
  } else if (pending_.size() < longest_sequence) {
    pending_ += byte;
  }
}

void KeyDecoder::finish_sequence(std::string_view parameters, char last,
                                 std::vector<Input>& inputs) {
  if (parameters.starts_with('?')) {
    if (last == 'c') {
      inputs.emplace_back(Report::answer);
    } else if (last == 'u') {
      constexpr int releases_of_all_keys = 2 | 8;
      const int flags = parameter(parameters.substr(1), 0, 0);
      has_releases_ = (flags & releases_of_all_keys) == releases_of_all_keys;
      inputs.emplace_back(has_releases_ ? Report::sends_releases : Report::offers_releases);
    }
    return;
  }
  if (last == 'O') {
    inputs.emplace_back(Report::focus_lost);
    return;
  }
  constexpr int repeat = 2;
  constexpr int release = 3;
  constexpr int control = 4;
  const int typed = parameter(parameters, 0, 0);
  const int position = parameter(parameters, 0, 2);  // Where the layout is not American.
  const int code = position != 0 ? position : typed;
  const int event = parameter(parameters, 1, 1);
  const bool has_control = (std::max(parameter(parameters, 1, 0) - 1, 0) & control) != 0;
  const auto report = with_control(typed < 0x7f ? typed : code);
  if (last == 'u' && has_control && report && event != release) {
    inputs.emplace_back(*report);
  } else if (const auto key = key_ending_in(last, code); key && event != repeat) {
    const Motion down = has_releases_ ? Motion::down : Motion::typed;
    inputs.emplace_back(KeyEvent{*key, event == release ? Motion::up : down});
  }
}

}  // namespace cliffhop::terminal
