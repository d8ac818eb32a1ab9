#include "bundle/desktop_entry.hpp"

#include <format>

namespace ship {
namespace {

std::string escape_desktop_value(const std::string& text) {
  return replace_all(printable(text), "\\", "\\\\");
}

std::string quote_exec_argument(std::string_view text) {
  std::string argument;
  for (const char character : text) {
    if (std::string_view("\"`$\\").contains(character)) {
      argument += '\\';
    } else if (character == '%') {
      argument += '%';
    }
    argument += character;
  }
  return escape_desktop_value('"' + argument + '"');
}

/// For printf's %b, since Exec may hold only printable ASCII.
std::string escape_as_octal(std::string_view text) {
  std::string result;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    result += byte < ' ' || byte > '~' || byte == '\\' ? std::format("\\0{:03o}", byte)
                                                       : std::string(1, character);
  }
  return result;
}

}  // namespace

std::string format_desktop_entry(const Identity& identity, const Manifest& manifest) {
  const fs::path templates = share_folder() / "templates";
  Strings script_lines;
  for (const auto& line : split(read_file(templates / "desktop-start.sh"), "\n")) {
    if (!line.starts_with('#')) {
      script_lines.emplace_back(trim(line));
    }
  }
  const std::string comment = escape_desktop_value(identity.description);
  return fill_template(read_file(templates / "game.desktop"),
                       {{"title", escape_desktop_value(identity.title)},
                        {"comment", comment.empty() ? "" : "Comment=" + comment + "\n"},
                        {"terminal", manifest.window ? "false" : "true"},
                        {"script", quote_exec_argument(join(script_lines, " "))},
                        {"start", quote_exec_argument(escape_as_octal(manifest.start))}});
}

}  // namespace ship
