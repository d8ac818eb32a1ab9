#include "fetch/control.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include "base/error.hpp"
#include "base/text.hpp"

namespace ship {
namespace {

bool starts_with_digit(std::string_view text) {
  return !text.empty() && text[0] >= '0' && text[0] <= '9';
}

/// Removes the first character unless it is a digit, and returns its rank: a tilde sorts before the
/// end of the text, and letters sort before other characters.
int take_character_rank(std::string_view& text) {
  if (text.empty() || starts_with_digit(text)) {
    return 0;
  }
  const auto character = static_cast<unsigned char>(text[0]);
  text.remove_prefix(1);
  if (character == '~') {
    return -1;
  }
  return std::isalpha(character) != 0 ? character : character + 256;
}

/// Removes the leading digits, and returns a value that sorts as their number does.
std::pair<std::size_t, std::string_view> take_number(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of('0'), text.size()));
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return {digits.size(), digits};
}

std::strong_ordering compare_version_parts(std::string_view left, std::string_view right) {
  auto order = std::strong_ordering::equal;
  while (std::is_eq(order) && !(left.empty() && right.empty())) {
    const int left_rank = take_character_rank(left);
    order = left_rank <=> take_character_rank(right);
    if (std::is_eq(order) && left_rank == 0) {
      order = take_number(left) <=> take_number(right);
    }
  }
  return order;
}

std::array<std::string_view, 3> split_version(std::string_view version) {
  const std::string_view without_epoch = remove_epoch(version);
  const std::string_view upstream = get_upstream_version(without_epoch);
  return {version.contains(':') ? version.substr(0, version.find(':')) : "", upstream,
          without_epoch.substr(std::min(upstream.size() + 1, without_epoch.size()))};
}

}  // namespace

std::vector<std::string_view> split_paragraphs(std::string_view text) {
  std::vector<std::string_view> paragraphs;
  while (!text.empty()) {
    const std::string_view paragraph = text.substr(0, text.find("\n\n"));
    text.remove_prefix(std::min(paragraph.size() + 2, text.size()));
    if (!trim(paragraph).empty()) {
      paragraphs.push_back(paragraph);
    }
  }
  return paragraphs;
}

std::string_view get_control_field(std::string_view paragraph, std::string_view name) {
  const std::string label = std::format("\n{}:", name);
  std::size_t start = label.size() - 1;
  if (!paragraph.starts_with(std::string_view(label).substr(1))) {
    start = paragraph.find(label);
    if (start == std::string_view::npos) {
      return {};
    }
    start += label.size();
  }
  std::size_t end = paragraph.find('\n', start);
  while (end < paragraph.size() - 1 && (paragraph[end + 1] == ' ' || paragraph[end + 1] == '\t')) {
    end = paragraph.find('\n', end + 1);
  }
  return trim(paragraph.substr(start, end - start));
}

std::uint64_t parse_file_size(std::string_view text) {
  std::uint64_t size = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), size);
  if (error != std::errc{} || end != text.end()) {
    throw Error("malformed file size \"{}\"; expected a number of bytes", text);
  }
  return size;
}

std::vector<FileChecksum> parse_checksums(std::string_view field) {
  std::vector<FileChecksum> checksums;
  for (const auto& line : split(field, "\n")) {
    const Strings words = split(line, " \t");
    if (words.size() != 3) {
      throw Error("malformed checksum line \"{}\"; expected SHA256 SIZE NAME", line);
    }
    checksums.push_back({words[0], parse_file_size(words[1]), words[2]});
  }
  return checksums;
}

std::strong_ordering compare_debian_versions(std::string_view left, std::string_view right) {
  const auto left_parts = split_version(left);
  const auto right_parts = split_version(right);
  return std::lexicographical_compare_three_way(left_parts.begin(), left_parts.end(),
                                                right_parts.begin(), right_parts.end(),
                                                compare_version_parts);
}

std::string_view get_upstream_version(std::string_view version) {
  return version.substr(0, version.rfind('-'));
}

std::string_view remove_epoch(std::string_view version) {
  return version.contains(':') ? version.substr(version.find(':') + 1) : version;
}

}  // namespace ship
