#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace ship {

using Strings = std::vector<std::string>;
using Table = std::map<std::string, std::string>;

/// The non-empty pieces between any of the separators.
Strings split(std::string_view text, std::string_view separators);
std::string join(const Strings& pieces, std::string_view separator);
std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
/// A shell pattern, in which * matches / too.
bool matches_any(const std::string& text, const Strings& patterns);

/// Replaces each @key@ in one pass, so that a value is never read as a key.
std::string fill_template(std::string_view text, const Table& values);

/// For a terminal: control characters other than line feed and tab become visible escapes.
std::string printable(std::string_view text);
/// For a POSIX shell: one word, whatever it holds.
std::string shell_quoted(std::string_view text);
/// For a CMake file: one argument, whatever it holds.
std::string cmake_quoted(std::string_view text);
/// The number's lowest bytes, as binary formats hold them.
std::string little_endian(std::uint64_t number, int bytes);
/// "1,234,567".
std::string with_commas(std::uint64_t number);

}  // namespace ship
