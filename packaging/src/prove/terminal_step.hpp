#pragma once

#include <string>
#include <string_view>

namespace ship {

struct TerminalStep {
  bool types = false;  ///< Otherwise the text is expected on the screen.
  std::string text;
};

/// Throws with the valid forms.
TerminalStep parse_terminal_step(std::string_view step);

}  // namespace ship
