#include "game/version.hpp"

#include <algorithm>
#include <cstring>

#include "base/toml_fields.hpp"

namespace ship {
namespace {

struct ParsedVersion {
  std::string numbers;
  std::string suffix;
};

ParsedVersion parse_version(std::string_view text) {
  std::size_t length = std::min(text.find_first_not_of("0123456789."), text.size());
  while (length > 0 && text[length - 1] == '.') {
    --length;
  }
  return {std::string(text.substr(0, length)), std::string(text.substr(length))};
}

/// 1.2 and 1.2.0 are one version.
std::string remove_trailing_zeros(std::string numbers) {
  while (numbers.ends_with(".0")) {
    numbers.resize(numbers.size() - 2);
  }
  return numbers;
}

std::string_view remove_tag_prefix(std::string_view tag, const std::string& game_name) {
  for (const std::string& word :
       {lower_case(game_name), std::string("release"), std::string("version")}) {
    if (lower_case(tag).starts_with(word) && tag.size() > word.size() &&
        std::string_view("-_/").contains(tag[word.size()])) {
      tag.remove_prefix(word.size() + 1);
    }
  }
  return tag.substr(tag.starts_with('v') || tag.starts_with('V') ? 1 : 0);
}

// The final release is newer than its candidates, which often share its commit.
bool is_older(const ParsedVersion& left, const ParsedVersion& right) {
  if (const int order = strverscmp(left.numbers.c_str(), right.numbers.c_str()); order != 0) {
    return order < 0;
  }
  if (left.suffix.empty() != right.suffix.empty()) {
    return right.suffix.empty();
  }
  return strverscmp(left.suffix.c_str(), right.suffix.c_str()) < 0;
}

}  // namespace

std::optional<std::string> find_tagged_version(const Strings& tags, const std::string& game_name,
                                               const std::string& declared) {
  const ParsedVersion expected = parse_version(declared);
  std::vector<ParsedVersion> candidates;
  for (const auto& tag : tags) {
    const std::string_view text = remove_tag_prefix(tag, game_name);
    if (!declared.empty() && (text == declared || tag == declared)) {
      return declared;
    }
    const ParsedVersion version = parse_version(text);
    if (version.numbers.empty() || !is_plain_name(text)) {
      continue;
    }
    if (declared.empty()) {
      candidates.push_back(version);
    } else if (remove_trailing_zeros(version.numbers) == remove_trailing_zeros(expected.numbers) &&
               (expected.suffix.empty() || expected.suffix == version.suffix)) {
      candidates.push_back({expected.numbers, version.suffix});
    }
  }
  if (candidates.empty()) {
    return std::nullopt;
  }
  const ParsedVersion newest = std::ranges::max(candidates, is_older);
  return newest.numbers + newest.suffix;
}

}  // namespace ship
