#include "game/diagnostics.hpp"

#include <algorithm>
#include <format>
#include <print>
#include <ranges>

#include "base/hash.hpp"

namespace ship {
namespace {

// One file a message, so that a repeated one is recorded once.
void add_diagnostic(const GameBuild& game, std::string_view kind, std::string_view text) {
  std::println("Note: {}", printable(text));
  write_file(game.own_folder() / "diagnostics" / kind / sha256(text), text);
}

Strings read_messages(const fs::path& directory) {
  Strings messages;
  for (const auto& name : fs::exists(directory) ? list_files(directory) : Strings()) {
    messages.push_back(read_file(directory / name));
  }
  std::ranges::sort(messages);
  return messages;
}

}  // namespace

void add_note(const GameBuild& game, std::string_view text) { add_diagnostic(game, "notes", text); }

void add_strict_violation(const GameBuild& game, std::string_view text) {
  add_diagnostic(game, "strict-violations", text);
}

void add_source_change(const GameBuild& game, std::string_view text) {
  add_diagnostic(game, "source-changes", text);
}

Diagnostics read_diagnostics(const GameBuild& game) { return read_diagnostics(game.own_folder()); }

void copy_diagnostics(const GameBuild& game, const fs::path& directory) {
  if (fs::exists(game.own_folder() / "diagnostics")) {
    copy_into_place(game.own_folder() / "diagnostics", directory / "diagnostics");
  }
}

Diagnostics read_diagnostics(const fs::path& directory) {
  return {read_messages(directory / "diagnostics/notes"),
          read_messages(directory / "diagnostics/strict-violations"),
          read_messages(directory / "diagnostics/source-changes")};
}

std::string format_path_list(const Strings& paths) {
  constexpr std::size_t max_count = 12;
  const std::string listed =
      join(paths | std::views::take(max_count) | std::ranges::to<Strings>(), ", ");
  return paths.size() <= max_count
             ? listed
             : std::format("{} and {} more", listed, paths.size() - max_count);
}

}  // namespace ship
