#include "prove/smoke_step.hpp"

#include <xkbcommon/xkbcommon.h>

#include <charconv>
#include <optional>

#include "base/error.hpp"
#include "base/text.hpp"

namespace ship {
namespace {

constexpr double longest_wait_seconds = 600;

template <typename Number, typename... Base>
std::optional<Number> number_in(std::string_view word, Base... base) {
  Number number{};
  const char* end = word.data() + word.size();
  const auto [stop, failure] = std::from_chars(&*word.begin(), end, number, base...);
  return failure == std::errc() && stop == end && number >= 0 ? std::optional(number)
                                                              : std::nullopt;
}

std::optional<std::uint32_t> colour_in(std::string_view word) {
  return word.size() == 7 && word[0] == '#' ? number_in<std::uint32_t>(word.substr(1), 16)
                                            : std::nullopt;
}

std::optional<SmokeStep> step_in(const Strings& words) {
  if (words.size() == 2 && words[0] == "wait") {
    const auto seconds = number_in<double>(words[1]);
    if (seconds && *seconds <= longest_wait_seconds) {
      return smoke::Wait{std::chrono::milliseconds(static_cast<int>(*seconds * 1000))};
    }
  } else if (words.size() == 2 && words[0] == "key") {
    if (xkb_keysym_from_name(words[1].c_str(), XKB_KEYSYM_NO_FLAGS) != XKB_KEY_NoSymbol) {
      return smoke::Key{words[1]};
    }
  } else if (words.size() == 3 && words[0] == "click") {
    const auto x = number_in<int>(words[1]);
    const auto y = number_in<int>(words[2]);
    if (x && y) {
      return smoke::Click{*x, *y};
    }
  } else if (words == Strings{"expect", "picture"}) {
    return smoke::ExpectPicture{};
  } else if (words == Strings{"expect", "change"}) {
    return smoke::ExpectChange{};
  } else if (words.size() == 5 && words[0] == "expect" && words[1] == "colour") {
    const auto x = number_in<int>(words[2]);
    const auto y = number_in<int>(words[3]);
    const auto rgb = colour_in(words[4]);
    if (x && y && rgb) {
      return smoke::ExpectColour{*x, *y, *rgb};
    }
  }
  return std::nullopt;
}

}  // namespace

SmokeStep parse_smoke_step(std::string_view text) {
  if (auto step = step_in(split(text, " \t"))) {
    return *step;
  }
  throw Error(
      "\"{}\" is not a smoke step. The forms are: wait SECONDS (at most {}); key NAME (an X key "
      "name, such as Return, Escape, space, Left or a); click X Y; expect picture; expect change; "
      "expect colour X Y #RRGGBB",
      printable(text), longest_wait_seconds);
}

}  // namespace ship
