#pragma once

#include <charconv>
#include <concepts>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Text is UTF-8 throughout, and nothing here depends on the locale.
namespace cliffhop {

// One argument of join(): text, or a whole number.
class TextPart {
 public:
  TextPart(std::string_view text) : text_(text) {}
  template <std::integral Number>
  TextPart(Number number) : number_(static_cast<long long>(number)) {}
  friend std::string join_parts(std::initializer_list<TextPart> parts);

 private:
  std::string_view text_;
  std::optional<long long> number_;
};
std::string join_parts(std::initializer_list<TextPart> parts);

template <class... Parts>
std::string join(const Parts&... parts) {
  return join_parts({TextPart(parts)...});
}

// Walks through a file's lines, which may end in LF, CRLF or CR.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}
  std::optional<std::string_view> next();
  int number() const { return number_; }

 private:
  std::string_view rest_;
  int number_ = 0;
};

std::string_view trim(std::string_view text);
std::string lower(std::string_view text);

// `text` with a space for each non-breaking one, which a web page or a word processor leaves.
std::string with_plain_spaces(std::string text);

// Removes the first word from `text` and returns it; empty when none is left.
std::string_view take_word(std::string_view& text);

// Removes the first character from `text` and returns it; a stray byte counts as one.
std::string_view take_character(std::string_view& text);

// The same, as a code point; a stray byte is U+FFFD.
char32_t take_code_point(std::string_view& text);
std::u32string code_points(std::string_view text);

// `text` with control characters and broken UTF-8 replaced, so that a terminal only displays it.
std::string printable(std::string_view text);

// `text` in quotes for a message, cut short if it is long.
std::string quote(std::string_view text);

// The number that is the whole of `text`.
template <class Number>
std::optional<Number> parse_number(std::string_view text, auto... base) {
  Number number{};
  const char* const first = std::to_address(text.begin());
  const char* const last = first + text.size();
  const auto [end, error] = std::from_chars(first, last, number, base...);
  return error == std::errc() && end == last ? std::optional(number) : std::nullopt;
}

}  // namespace cliffhop
