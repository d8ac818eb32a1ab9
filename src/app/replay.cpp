#include "app/replay.hpp"

#include <array>
#include <utility>

#include "base/error.hpp"

namespace cliffhop::app {
namespace {

constexpr int replay_format = 1;

using NamedKey = std::pair<std::string_view, bool sim::Input::*>;
constexpr auto keys = std::to_array<NamedKey>({{"left", &sim::Input::left},
                                               {"right", &sim::Input::right},
                                               {"up", &sim::Input::up},
                                               {"down", &sim::Input::down},
                                               {"jump", &sim::Input::jump},
                                               {"fire", &sim::Input::fire},
                                               {"restart", &sim::Input::restart}});

int whole_number(const Place& place, std::string_view word) {
  const auto number = parse_number<int>(word);
  if (!number || *number < 0) {
    place.fail(quote(word), " is not a count or a header. Write lines such as \"30 right jump\".");
  }
  return *number;
}

bool is_hexadecimal(std::string_view digits) {
  return digits.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

std::string marks_in(const Place& place, std::string_view word) {
  std::string marks = lower(word);
  if (marks.size() % digits_a_mark != 0 || !is_hexadecimal(marks)) {
    place.fail(quote(word), " is not pairs of hexadecimal digits. Remove every marks line.");
  }
  return marks;
}

std::string hash_in(const Place& place, std::string_view word) {
  std::string hash = lower(word);
  if (!is_hash(hash)) {
    place.fail(quote(word), " is not a hash of 16 hexadecimal digits. Remove the line.");
  }
  return hash;
}

// From a "level" line. In a path only " #" starts a comment, and one in quotes is taken as it is.
std::string level_in(std::string_view line) {
  const std::string words = with_plain_spaces(std::string(line));
  std::string_view rest = words;
  take_word(rest);
  if (rest.starts_with('"')) {
    line.remove_prefix(line.find('"') + 1);
    return std::string(line.substr(0, line.find('"')));
  }
  return std::string(trim(rest.substr(0, std::min(rest.find(" #"), rest.find("\t#")))));
}

sim::Input input_in(const Place& place, std::string_view words) {
  sim::Input input;
  while (!words.empty()) {
    const std::string_view word = take_word(words);
    const auto* const key = std::ranges::find(keys, lower(word), &NamedKey::first);
    if (key == keys.end()) {
      place.fail(quote(word), " is not a key. Use left, right, up, down, jump, fire or restart.");
    }
    input.*key->second = true;
  }
  return input;
}

}  // namespace

bool is_hash(std::string_view text) { return text.size() == 16 && is_hexadecimal(text); }

void Replay::append(sim::Input input, sim::Ticks ticks) {
  if (!holds.empty() && holds.back().input == input) {
    holds.back().ticks += ticks;
  } else if (ticks > 0) {
    holds.push_back({ticks, input});
  }
}

Replay with_rest(Replay replay, sim::Ticks ticks) {
  replay.append({}, ticks);
  return replay;
}

sim::Input Playhead::next(const Replay& replay) {
  const Replay::Hold& hold = replay.holds.at(hold_);
  if (++ticks_held_ == hold.ticks) {
    ticks_held_ = 0;
    ++hold_;
  }
  return hold.input;
}

Replay parse_replay(std::string_view path, std::string_view text) {
  Replay replay;
  std::int64_t length = 0;
  for (Lines lines(text); const auto line = lines.next();) {
    const Place place{path, lines.number()};
    std::string words = with_plain_spaces(std::string(*line));
    if (std::string_view rest = words; lower(take_word(rest)) == "level") {
      replay.level = level_in(*line);
      continue;
    }
    words.resize(std::min(words.find('#'), words.size()));
    std::ranges::replace_if(words, [](char c) { return c == ',' || c == ';'; }, ' ');
    std::string_view rest = words;
    const std::string first = lower(take_word(rest));
    if (first == "cliffhop-replay") {
      if (whole_number(place, rest) > replay_format) {
        place.fail("the replay has format ", rest, ", from a newer Cliffhop. Update the game.");
      }
    } else if (first == "rules") {
      replay.rules = whole_number(place, rest);
    } else if (first == "level-hash") {
      replay.level_hash = hash_in(place, rest);
    } else if (first == "check") {
      const sim::Ticks tick = whole_number(place, take_word(rest));
      replay.checks[tick] = hash_in(place, rest);
    } else if (first == "marks") {
      replay.marks += marks_in(place, trim(rest));
    } else if (!first.empty()) {
      const sim::Ticks ticks = whole_number(place, first);
      length += ticks;
      if (length > longest_replay) {
        place.fail("the replay is over the limit of ", longest_replay, " ticks. Shorten it.");
      }
      replay.append(input_in(place, rest), ticks);
    }
    if (std::ssize(replay.checks) > longest_replay / sim::ticks_per_second) {
      place.fail("the replay is over the limit of 86400 checks. Remove some.");
    }
  }
  if (length == 0) {
    Place{path}.fail("the replay is empty. Write lines such as \"30 right jump\".");
  }
  if (!replay.checks.empty() && replay.checks.rbegin()->first > length) {
    Place{path}.fail("the replay ends at tick ", length, " but has a check for tick ",
                     replay.checks.rbegin()->first, ". Restore its end, or remove the check.");
  }
  if (const auto marked = replay.marks.size() / digits_a_mark; std::cmp_greater(marked, length)) {
    Place{path}.fail("the replay ends at tick ", length, " but has marks up to tick ", marked,
                     ". Restore its end, or remove the marks lines.");
  }
  return replay;
}

std::string to_text(const Replay& replay) {
  std::string text = join("cliffhop-replay ", replay_format, "\nrules ", replay.rules, "\n");
  if (!replay.level.empty()) {
    const std::string_view mark = level_in("level " + replay.level) == replay.level ? "" : "\"";
    text += join("level ", mark, printable(replay.level), mark, "\n");
  }
  if (!replay.level_hash.empty()) {
    text += join("level-hash ", replay.level_hash, "\n");
  }
  for (const auto& [tick, hash] : replay.checks) {
    text += join("check ", tick, " ", hash, "\n");
  }
  constexpr std::size_t digits_a_line = digits_a_mark * sim::ticks_per_second;
  for (std::size_t at = 0; at < replay.marks.size(); at += digits_a_line) {
    text += join("marks ", replay.marks.substr(at, digits_a_line), "\n");
  }
  for (const Replay::Hold& hold : replay.holds) {
    text += join(hold.ticks);
    for (const auto& [name, pressed] : keys) {
      text += hold.input.*pressed ? join(" ", name) : "";
    }
    text += '\n';
  }
  return text;
}

}  // namespace cliffhop::app
