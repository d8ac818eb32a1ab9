#include "terminal/canvas.hpp"

#include <algorithm>

namespace cliffhop::terminal {
namespace {

char32_t nearest_ascii(char32_t glyph) {
  constexpr std::u32string_view fancy = U"‘’“”–—·•×←→↑↓★…";
  constexpr std::u32string_view plain = U"''\"\"---*x<>^v*~";
  const std::size_t found = fancy.find(glyph);
  return found == std::u32string_view::npos ? U'?' : plain[found];
}

}  // namespace

Canvas::Canvas(Format format) : format_(format), cells_(index({0, format.height})) {}

bool Canvas::contains(Spot spot) const {
  return spot.x >= 0 && spot.x < width() && spot.y >= 0 && spot.y < height();
}

std::size_t Canvas::index(Spot spot) const {
  const int cell = spot.y * width() + spot.x;
  return static_cast<std::size_t>(cell);
}

void Canvas::put(Spot spot, char32_t glyph, Ink ink) {
  if (!contains(spot)) {
    return;
  }
  if (glyph < U' ' || (glyph >= 0x7f && glyph < 0xa0)) {
    glyph = U'?';
  } else if (glyph > 0x7f && !format_.unicode) {
    glyph = nearest_ascii(glyph);
  }
  // All blanks are one, so that a change which nobody can see is not sent.
  cells_[index(spot)] = glyph == U' ' && !ink.inverse ? Cell{} : Cell{glyph, ink};
}

void Canvas::write(Spot spot, std::u32string_view text, Ink ink) {
  for (const char32_t glyph : text) {
    put(spot, glyph, ink);
    ++spot.x;
  }
}

std::vector<std::u32string> wrap(std::u32string_view text, int width) {
  const auto room = static_cast<std::size_t>(std::max(width, 1));
  std::vector<std::u32string> lines;
  while (!text.empty()) {
    const std::u32string_view ahead = text.substr(0, room + 1);
    std::size_t end = ahead.find(U'\n');
    if (end == std::u32string_view::npos) {
      end = text.size() <= room ? text.size() : std::min(ahead.rfind(U' '), room);
    }
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(end);
    text.remove_prefix(text.starts_with(U' ') || text.starts_with(U'\n') ? 1 : 0);
  }
  return lines;
}

}  // namespace cliffhop::terminal
