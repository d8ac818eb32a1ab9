#include "score.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"

namespace sound {
namespace {

using cliffhop::Place;
using cliffhop::quote;
using cliffhop::take_word;

constexpr std::size_t rows_per_bar = 16;
constexpr std::size_t echo_delay = 3;
constexpr int middle_c = 48;

// One line of music, a word a row. It repeats for as long as its part lasts.
struct Line {
  Place place;
  std::vector<std::string_view> words;
  std::string_view at(std::size_t row) const { return words[row % words.size()]; }
};

struct Voice {
  const Instrument* instrument = nullptr;
  int volume = 0;
};

struct Part {
  std::map<std::string_view, Line> lines;
  std::map<std::string_view, Voice> voices;
};

struct Chord {
  int root = 0;
  int third = 4;
  int fifth = 7;
  int seventh = 10;
};

// Bars stand between | signs, and the words of a bar share it equally.
void add_bars(Line& line, std::string_view text) {
  while (!text.empty()) {
    std::string_view bar = text.substr(0, text.find('|'));
    text.remove_prefix(std::min(bar.size() + 1, text.size()));
    std::vector<std::string_view> words;
    for (auto word = take_word(bar); !word.empty(); word = take_word(bar)) {
      words.push_back(word);
    }
    if (words.empty() || rows_per_bar % words.size() != 0) {
      line.place.fail("a bar has ", words.size(), " words. Give it 1, 2, 4, 8 or 16.");
    }
    for (const std::string_view word : words) {
      line.words.push_back(word);
      line.words.insert(line.words.end(), rows_per_bar / words.size() - 1, "-");
    }
  }
}

int number_in(const Place& place, std::string_view word, int least, int most) {
  const auto number = cliffhop::parse_number<int>(word);
  if (!number || *number < least || *number > most) {
    place.fail(quote(word), " should be a number from ", least, " to ", most, ".");
  }
  return *number;
}

// Removes a name such as F# or Bb from the front of `word`, and returns its semitones above C.
int take_note_name(const Place& place, std::string_view& word) {
  const std::size_t natural = std::string_view("C D EF G A B").find(word[0]);
  if (natural == std::string_view::npos) {
    place.fail(quote(word), " does not start with a note. Use A to G.");
  }
  word.remove_prefix(1);
  const int shift = word.starts_with('#') ? 1 : word.starts_with('b') ? -1 : 0;
  word.remove_prefix(shift != 0 ? 1 : 0);
  return static_cast<int>(natural) + shift;
}

Chord chord_named(const Place& place, std::string_view word) {
  // Roots lie from E to D sharp, so that the bass keeps to one register.
  const int root = (take_note_name(place, word) + 8) % 12 - 8;
  if (!word.empty() && word != "m" && word != "sus") {
    place.fail(quote(word), " is no kind of chord. Use m, sus or nothing.");
  }
  return {root, word == "m" ? 3 : word == "sus" ? 5 : 4};
}

// 1, 3, 5 and 7 are the chord's own notes; 8, 10 and 12 are 1, 3 and 5 an octave up.
int degree_of(const Place& place, const Chord& harmony, std::string_view word) {
  const std::map<std::string_view, int> steps{
      {"1", 0},  {"3", harmony.third},       {"5", harmony.fifth},      {"7", harmony.seventh},
      {"8", 12}, {"10", 12 + harmony.third}, {"12", 12 + harmony.fifth}};
  if (!steps.contains(word)) {
    place.fail(quote(word), " is no note of a chord. Use 1, 3, 5, 7, 8, 10 or 12.");
  }
  return harmony.root + steps.at(word);
}

void strike(const Place& place, std::string_view letters, int volume, Row& row) {
  const std::map<char, std::string_view> kit{{'k', "kick"}, {'s', "snare"},    {'t', "tom"},
                                             {'h', "hat"},  {'o', "open-hat"}, {'c', "crash"}};
  for (const char letter : letters) {
    if (!kit.contains(letter)) {
      place.fail(quote(letters), " is not made of drums. Use k, s, t, h, o and c.");
    }
    const Instrument* const drum = instrument_named(kit.at(letter));
    const bool is_cymbal = drum->loop_length > 0;
    row[is_cymbal ? cymbals : drums] = {drum, middle_c + (is_cymbal ? 7 : 0),
                                        is_cymbal ? volume * 2 / 3 : volume};
  }
}

void play_word(std::string_view role, const Place& place, std::string_view word, Voice voice,
               const Chord& harmony, Row& row) {
  const auto note = [&](auto pitch) {
    return word == "." ? Note{.lets_go = true} : Note{voice.instrument, pitch(), voice.volume};
  };
  if (role == "drums") {
    strike(place, word == "." ? "" : word, voice.volume, row);
  } else if (role == "melody" || role == "second") {
    row[role == "melody" ? melody : second] = note([&] {
      const int semitone = take_note_name(place, word);
      return semitone + 12 * number_in(place, word, 1, 7);
    });
  } else if (role == "bass") {
    row[bass] = note([&] { return middle_c - 12 + degree_of(place, harmony, word); });
  } else if (role == "arpeggio") {
    row[arpeggio] = note([&] { return middle_c + degree_of(place, harmony, word); });
  } else {
    // Folded into one octave, so that each voice moves little from chord to chord.
    std::size_t channel = chord;
    for (const int step : {0, harmony.third, harmony.fifth}) {
      row[channel++] = note([&] { return middle_c - 5 + (harmony.root + step + 17) % 12; });
    }
  }
}

void play_part(const Place& where, const Part& part, std::vector<Row>& rows) {
  if (!part.lines.contains("chords")) {
    where.fail("a part has no chords, which give it its length. Add them.");
  }
  const Line& chords = part.lines.at("chords");
  Chord harmony;
  for (std::size_t index = 0; index < chords.words.size(); ++index) {
    if (chords.at(index) != "-") {
      harmony = chord_named(chords.place, chords.at(index));
    }
    Row& row = rows.emplace_back();
    for (const auto& [role, line] : part.lines) {
      if (role == "chords" || line.at(index) == "-") {
        continue;
      }
      if (!part.voices.contains(role) || chords.words.size() % line.words.size() != 0) {
        line.place.fail(role, " needs a voice, and bars that go evenly into the chords' bars.");
      }
      play_word(role, line.place, line.at(index), part.voices.at(role), harmony, row);
    }
  }
}

// The echo of the last notes falls on the first, since the song loops.
void add_echo(std::vector<Row>& rows) {
  for (std::size_t index = 0; index < rows.size(); ++index) {
    Note& late = rows[(index + echo_delay) % rows.size()][echo];
    late = rows[index][melody];
    late.volume /= 4;
  }
}

Voice read_voice(const Place& place, std::string_view role, std::string_view text) {
  const std::string_view name = role == "drums" ? "kick" : take_word(text);
  if (instrument_named(name) == nullptr) {
    place.fail("there is no instrument ", quote(name), ". See instruments.cpp.");
  }
  return {instrument_named(name), number_in(place, cliffhop::trim(text), 0, 64)};
}

}  // namespace

Song read_score(const std::string& path, std::string_view text) {
  constexpr auto roles = std::to_array<std::string_view>(
      {"chords", "melody", "second", "bass", "arpeggio", "harmony", "drums"});
  Song song;
  std::map<std::string_view, Part> parts;
  Part* part = &parts[""];
  std::string_view last_key;
  for (cliffhop::Lines lines(text); auto line = lines.next();) {
    const Place place{path, lines.number()};
    *line = line->substr(0, line->find("//"));
    const std::string_view key = take_word(*line);
    std::string_view rest = cliffhop::trim(*line);
    if (key == "title") {
      song.title = rest;
    } else if (key == "tempo") {
      song.tempo = number_in(place, rest, 32, 255);
    } else if (key == "voice") {
      const std::string_view role = take_word(rest);
      part->voices[role] = read_voice(place, role, rest);
    } else if (key == "part") {
      part = &(parts[rest] = *part);
    } else if (key == "order") {
      for (auto name = take_word(rest); !name.empty(); name = take_word(rest)) {
        play_part(place, parts[name], song.rows);
      }
    } else if (std::ranges::contains(roles, key) && !rest.empty()) {
      if (key != last_key) {
        part->lines[key] = {};
      }
      part->lines[key].place = place;
      add_bars(part->lines[key], rest);
    } else if (!key.empty()) {
      place.fail(quote(key), " starts no line that a score has. See docs/sound.md.");
    }
    last_key = key;
  }
  if (song.rows.empty()) {
    Place{path}.fail("nothing is played. End it with an order line.");
  }
  add_echo(song.rows);
  return song;
}

}  // namespace sound
