#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

namespace ship {

namespace smoke {

struct Wait {
  std::chrono::milliseconds time;
};
struct Key {
  std::string name;  ///< An X keysym: "Return", "space", "a".
};
struct Click {
  int x;
  int y;
};
struct ExpectPicture {};
struct ExpectChange {};
struct ExpectColour {
  int x;
  int y;
  std::uint32_t rgb;
};

}  // namespace smoke

/// One thing to do to, or expect of, a game's window.
using SmokeStep = std::variant<smoke::Wait, smoke::Key, smoke::Click, smoke::ExpectPicture,
                               smoke::ExpectChange, smoke::ExpectColour>;

/// Throws an Error that lists the valid forms.
SmokeStep parse_smoke_step(std::string_view text);

}  // namespace ship
