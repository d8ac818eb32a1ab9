#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace sound {

// A corner of a loudness envelope. A row of the score is six ticks; full loudness is 64.
struct Corner {
  std::size_t tick;
  std::size_t level;
};

// Its samples sound middle C when played at 16,726 a second.
struct Instrument {
  std::string_view name;
  std::vector<std::int8_t> samples;
  std::size_t loop_length = 0;  // So many of the last samples repeat.
  std::vector<Corner> envelope;
  std::optional<std::size_t> sustain;  // The corner at which it waits until the note is let go.
  std::size_t vibrato = 0;
};

// Null if there is none of that name.
const Instrument* instrument_named(std::string_view name);

}  // namespace sound
