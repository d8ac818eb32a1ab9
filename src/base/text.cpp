#include "base/text.hpp"

#include <algorithm>

namespace cliffhop {
namespace {

constexpr std::string_view blanks = " \t\r\n";

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

bool is_displayable(std::string_view character) {
  const auto first = static_cast<unsigned char>(character[0]);
  if (character.size() == 1) {
    return first >= 0x20 && first < 0x7F;
  }
  return first != 0xC2 || static_cast<unsigned char>(character[1]) >= 0xA0;  // C1 controls
}

}  // namespace

std::string join_parts(std::initializer_list<TextPart> parts) {
  std::string text;
  for (const TextPart& part : parts) {
    text += part.number_ ? std::to_string(*part.number_) : part.text_;
  }
  return text;
}

std::optional<std::string_view> Lines::next() {
  if (rest_.empty()) {
    return std::nullopt;
  }
  const auto end = std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line(rest_.begin(), end);
  rest_.remove_prefix(line.size());
  rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
  ++number_;
  return line;
}

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lower(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) {
    if (letter >= 'A' && letter <= 'Z') {
      letter = static_cast<char>(letter - 'A' + 'a');
    }
  }
  return lowered;
}

std::string with_plain_spaces(std::string text) {
  std::size_t kept = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_space = text[at] == '\xC2' && text[at + 1] == '\xA0';
    text[kept++] = is_space ? ' ' : text[at];
    at += is_space ? 1U : 0U;
  }
  text.resize(kept);
  return text;
}

std::string_view take_word(std::string_view& text) {
  text = trim(text);
  const std::string_view word = text.substr(0, text.find_first_of(blanks));
  text = trim(text.substr(word.size()));
  return word;
}

std::string_view take_character(std::string_view& text) {
  const auto first = static_cast<unsigned char>(text[0]);
  std::size_t size = first > 0xF4    ? 1
                     : first >= 0xF0 ? 4
                     : first >= 0xE0 ? 3
                     : first >= 0xC2 ? 2
                                     : 1;
  if (size > text.size() || !std::ranges::all_of(text.substr(1, size - 1), is_continuation)) {
    size = 1;
  }
  const std::string_view character = text.substr(0, size);
  text.remove_prefix(size);
  return character;
}

char32_t take_code_point(std::string_view& text) {
  const std::string_view character = take_character(text);
  char32_t point = static_cast<unsigned char>(character[0]);
  if (character.size() == 1) {
    return point < 0x80 ? point : U'\uFFFD';
  }
  point &= 0x7FU >> character.size();
  for (const char byte : character.substr(1)) {
    point = point << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  return point;
}

std::u32string code_points(std::string_view text) {
  std::u32string points;
  while (!text.empty()) {
    points += take_code_point(text);
  }
  return points;
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const std::string_view character = take_character(text);
    safe += is_displayable(character) ? character : "?";
  }
  return safe;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 60;
  return join("\"", text.substr(0, longest), text.size() > longest ? "...\"" : "\"");
}

}  // namespace cliffhop
