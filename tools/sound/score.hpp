#pragma once

#include <array>
#include <string>
#include <vector>

#include "instruments.hpp"

// docs/sound.md describes how a score is written.
namespace sound {

// What happens on one channel in one row: a new note, the end of one, or nothing.
struct Note {
  const Instrument* instrument = nullptr;
  int pitch = 0;  // In semitones; middle C is 48.
  int volume = 0;
  bool lets_go = false;
};

enum Channel : std::size_t { melody, echo, second, bass, arpeggio, chord, drums = 8, cymbals };
inline constexpr std::size_t channel_count = cymbals + 1;

// A sixteenth note.
using Row = std::array<Note, channel_count>;

struct Song {
  std::string title;
  int tempo = 120;
  std::vector<Row> rows;
};

Song read_score(const std::string& path, std::string_view text);

}  // namespace sound
