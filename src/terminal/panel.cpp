#include "terminal/panel.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace cliffhop::terminal {

void write_centred(Canvas& canvas, int row, std::u32string_view text, Ink ink) {
  canvas.write({std::max((canvas.width() - width_of(text)) / 2, 0), row}, text, ink);
}

void Panel::add_text(std::string_view text, Ink ink, bool centred) {
  for (std::u32string& line : wrap(code_points(text), width)) {
    lines.push_back({std::move(line), ink, centred});
  }
}

void Panel::draw(Canvas& canvas, int top) const {
  constexpr Ink border{Hue::cyan};
  const std::u32string_view parts = canvas.choose(U"┌─┐│ │└─┘", U"+-+| |+-+");
  const auto room = static_cast<std::size_t>(std::max(width, 0));
  for (int row = 0; row < height(); ++row) {
    const std::u32string_view part = parts.substr(row == 0 ? 0 : row == height() - 1 ? 6 : 3);
    write_centred(canvas, top + row, part[0] + std::u32string(room + 2, part[1]) + part[2], border);
  }
  if (!title.empty()) {
    write_centred(canvas, top, U" " + title.substr(0, room) + U" ", bright(Hue::yellow));
  }
  const int left = std::max((canvas.width() - width - margins) / 2, 0) + margins / 2;
  for (const PanelLine& line : lines) {
    ++top;
    std::u32string text = line.text.substr(0, room);
    text.insert(0, line.centred ? (room - text.size()) / 2 : 0, U' ');
    text.resize(room, U' ');
    canvas.write({left, top}, text, line.ink);
    const std::u32string value = line.value.substr(0, room);
    canvas.write({left + width - width_of(value), top}, value, line.value_ink);
  }
}

}  // namespace cliffhop::terminal
