#include "game/legacy_cmake.hpp"

#include <format>

#include "game/diagnostics.hpp"

namespace ship {
namespace {

constexpr std::string_view last_removed_policy = "CMP0065";
constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

fs::path get_listing_file(const GameBuild& game) { return game.own_folder() / "updated-files"; }

/// Returns the policies that it set to NEW.
Strings replace_removed_policies(std::string& text) {
  constexpr std::size_t length = last_removed_policy.size();
  Strings policies;
  for (auto at = text.find("CMP00"); at != std::string::npos; at = text.find("CMP00", at + 1)) {
    const auto value = text.find_first_not_of(" \t", at + length);
    if (value != std::string::npos && text.compare(at, length, last_removed_policy) <= 0 &&
        text.compare(value, 3, "OLD") == 0) {
      text.replace(value, 3, "NEW");
      policies.push_back(text.substr(at, length));
    }
  }
  return policies;
}

}  // namespace

void update_legacy_cmake_files(const GameBuild& game) {
  const fs::path top_file = (game.cmake_source() / "CMakeLists.txt").lexically_normal();
  std::string listing;
  for (const auto& name : list_files(game.source())) {
    const fs::path file = (game.source() / name).lexically_normal();
    if ((file.filename() != "CMakeLists.txt" && file.extension() != ".cmake") ||
        fs::is_symlink(file)) {
      continue;
    }
    std::string text = read_file(file);
    const Strings policies = replace_removed_policies(text);
    const bool lacks_minimum =
        file == top_file && !lower_case(text).contains("cmake_minimum_required");
    if (lacks_minimum) {
      text.insert(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0,
                  "cmake_minimum_required(VERSION 3.5)\n");
      add_note(game, std::format("{} has no cmake_minimum_required, so 3.5 was used.", name));
    }
    if (!policies.empty()) {
      add_note(game, std::format("{} sets {} to OLD, which CMake 4 has removed, so NEW was used.",
                                 name, join(policies, ", ")));
    }
    if (lacks_minimum || !policies.empty()) {
      write_file(file, text);
      listing += file.string() + '\n';
    }
  }
  write_file(get_listing_file(game), listing);
}

std::vector<fs::path> list_updated_cmake_files(const GameBuild& game) {
  return {std::from_range, split(read_file(get_listing_file(game)), "\n")};
}

}  // namespace ship
