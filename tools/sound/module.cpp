#include "module.hpp"

#include <algorithm>
#include <span>

#include "signal.hpp"

namespace sound {
namespace {

constexpr std::size_t rows_per_pattern = 64;
constexpr std::size_t ticks_per_row = 6;

// From left (0) to right (15).
constexpr std::array<int, channel_count> places{7, 12, 5, 8, 11, 3, 8, 12, 8, 5};

std::string padded(std::string_view text, std::size_t size) {
  std::string bytes(text);
  bytes.resize(size);
  return bytes;
}

std::string words(std::initializer_list<std::size_t> values) {
  std::string bytes;
  for (const std::size_t value : values) {
    bytes += little_endian(value, 2);
  }
  return bytes;
}

std::string octets(std::initializer_list<std::size_t> values) {
  return {values.begin(), values.end()};
}

// Where `value` is in `list`, to which it is added if it is new.
template <class Value>
std::size_t index_in(std::vector<Value>& list, const Value& value) {
  if (!std::ranges::contains(list, value)) {
    list.push_back(value);
  }
  return static_cast<std::size_t>(std::ranges::find(list, value) - list.begin());
}

// A module's instrument has one volume and one place, so that its notes need state neither.
struct Seat {
  const Instrument* instrument;
  int volume;
  int place;
  bool operator==(const Seat&) const = default;
};

std::string pattern_of(std::span<const Row> rows, std::vector<Seat>& seats) {
  constexpr std::size_t empty = 0x80;
  constexpr std::size_t has_note = 1;
  constexpr std::size_t has_instrument = 2;
  constexpr std::size_t key_off = 97;
  std::string cells;
  for (const Row& row : rows) {
    for (std::size_t channel = 0; channel < channel_count; ++channel) {
      const Note& note = row.at(channel);
      if (note.instrument != nullptr) {
        const Seat seat{note.instrument, note.volume, places.at(channel)};
        cells += octets({empty | has_note | has_instrument,
                         static_cast<std::size_t>(note.pitch) + 1, index_in(seats, seat) + 1});
      } else {
        cells += note.lets_go ? octets({empty | has_note, key_off}) : octets({empty});
      }
    }
  }
  return little_endian(9, 4) + '\0' + words({rows.size(), cells.size()}) + cells;
}

std::string sample_of(const Seat& seat) {
  constexpr std::size_t octave_up = 12;
  const Instrument& instrument = *seat.instrument;
  const std::size_t size = instrument.samples.size();
  const std::size_t loop = instrument.loop_length;
  std::string bytes = little_endian(size, 4) + little_endian(loop > 0 ? size - loop : 0, 4) +
                      little_endian(loop, 4) +
                      octets({static_cast<std::size_t>(seat.volume), 0, loop > 0 ? 1U : 0U,
                              static_cast<std::size_t>(seat.place) * 16, octave_up, 0}) +
                      padded("", 22);
  std::int8_t last = 0;
  for (const std::int8_t sample : instrument.samples) {
    bytes += static_cast<char>(sample - last);
    last = sample;
  }
  return bytes;
}

std::string instrument_of(const Seat& seat) {
  constexpr std::size_t header_size = 263;
  const Instrument& instrument = *seat.instrument;
  std::string corners;
  for (const Corner& corner : instrument.envelope) {
    corners += words({corner.tick, corner.level});
  }
  const std::size_t envelope_kind = corners.empty() ? 0 : instrument.sustain ? 3 : 1;
  const std::string header = little_endian(header_size, 4) + padded(instrument.name, 23) +
                             words({1}) + little_endian(40, 4) + padded("", 96) +
                             padded(corners, 96) +
                             octets({instrument.envelope.size(), 0, instrument.sustain.value_or(0),
                                     0, 0, 0, 0, 0, envelope_kind, 0}) +
                             octets({0, /*sweep*/ 24, instrument.vibrato, /*rate*/ 26});
  return padded(header, header_size) + sample_of(seat);
}

}  // namespace

std::string to_module(const Song& song) {
  std::vector<Seat> seats;
  std::vector<std::string> patterns;
  std::string order;
  for (std::span<const Row> rest = song.rows; !rest.empty();) {
    const std::size_t count = std::min(rest.size(), rows_per_pattern);
    order += static_cast<char>(index_in(patterns, pattern_of(rest.first(count), seats)));
    rest = rest.subspan(count);
  }
  // Some distributions' SDL2_mixer has libmodplug, which fades out for 0.1 s at a module's end.
  order += order + order + order;
  constexpr std::size_t linear_pitch = 1;
  std::string bytes = "Extended Module: " + padded(song.title, 20) + '\x1a' +
                      padded("Cliffhop make_sound", 20) + words({0x104}) + little_endian(276, 4) +
                      words({order.size(), 0, channel_count, patterns.size(), seats.size(),
                             linear_pitch, ticks_per_row, static_cast<std::size_t>(song.tempo)}) +
                      padded(order, 256);
  for (const std::string& pattern : patterns) {
    bytes += pattern;
  }
  for (const Seat& seat : seats) {
    bytes += instrument_of(seat);
  }
  return bytes;
}

}  // namespace sound
