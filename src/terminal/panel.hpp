#pragma once

#include "terminal/canvas.hpp"

namespace cliffhop::terminal {

// One line of a panel: centred text, or a label on the left and a value on the right.
struct PanelLine {
  std::u32string text;
  Ink ink;
  bool centred = false;
  std::u32string value;
  Ink value_ink;
};

// A framed box of lines, in the middle of the canvas's width.
struct Panel {
  std::u32string title;
  int width = 0;  // Of its lines.
  std::vector<PanelLine> lines;

  static constexpr int margins = 4;

  int height() const { return static_cast<int>(lines.size()) + 2; }
  void add_text(std::string_view text, Ink ink, bool centred);
  void draw(Canvas& canvas, int top) const;
};

void write_centred(Canvas& canvas, int row, std::u32string_view text, Ink ink);

}  // namespace cliffhop::terminal
