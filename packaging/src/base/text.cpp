#include "base/text.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <cctype>
#include <format>
#include <ranges>

namespace ship {

Strings split(std::string_view text, std::string_view separators) {
  Strings pieces;
  for (auto begin = text.find_first_not_of(separators); begin != std::string_view::npos;) {
    const auto end = text.find_first_of(separators, begin);
    pieces.emplace_back(text.substr(begin, end - begin));
    begin = text.find_first_not_of(separators, end);
  }
  return pieces;
}

std::string join(const Strings& pieces, std::string_view separator) {
  return pieces | std::views::join_with(separator) | std::ranges::to<std::string>();
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const auto begin = text.find_first_not_of(blanks);
  return begin == std::string_view::npos
             ? std::string_view()
             : text.substr(begin, text.find_last_not_of(blanks) - begin + 1);
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(),
                         [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return result;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

bool matches_any(const std::string& text, const Strings& patterns) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return fnmatch(pattern.c_str(), text.c_str(), FNM_LEADING_DIR) == 0;
  });
}

std::string fill_template(std::string_view text, const Table& values) {
  std::string result;
  for (auto at = text.find('@'); at != std::string_view::npos; at = text.find('@')) {
    result.append(text.substr(0, at));
    text.remove_prefix(at + 1);
    const auto value = values.find(std::string(text.substr(0, text.find('@'))));
    result += value == values.end() ? "@" : value->second;
    text.remove_prefix(value == values.end() ? 0 : std::min(value->first.size() + 1, text.size()));
  }
  return result.append(text);
}

std::string printable(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const bool c1_control = byte == 0xc2 && i + 1 < text.size() && (text[i + 1] & 0xe0) == 0x80;
    if (c1_control) {
      result += std::format("\\u{:04x}", static_cast<unsigned char>(text[++i]));
    } else if (std::iscntrl(byte) != 0 && byte != '\n' && byte != '\t') {
      result += std::format("\\x{:02x}", byte);
    } else {
      result += text[i];
    }
  }
  return result;
}

std::string shell_quoted(std::string_view text) {
  const bool plain = !text.empty() && std::ranges::all_of(text, [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("+,-./:=@_").contains(static_cast<char>(c));
  });
  return plain ? std::string(text) : "'" + replace_all(text, "'", R"('\'')") + "'";
}

std::string cmake_quoted(std::string_view text) {
  return '"' + replace_all(replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\""), "$", "\\$") +
         '"';
}

std::string little_endian(std::uint64_t number, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) {
    text += static_cast<char>(number >> (8 * i));
  }
  return text;
}

std::string with_commas(std::uint64_t number) {
  return number < 1000 ? std::to_string(number)
                       : std::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

}  // namespace ship
