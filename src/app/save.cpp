#include "app/save.hpp"

#include "base/text.hpp"

namespace cliffhop::app {
namespace {

constexpr int save_format = 1;

bool read_record(Save& save, std::string_view words) {
  const int rules = parse_number<int>(take_word(words)).value_or(-1);
  const std::string layout = lower(take_word(words));
  const int time = parse_number<int>(take_word(words)).value_or(-1);
  const int score = parse_number<int>(take_word(words)).value_or(-1);
  if (std::min({rules, time, score}) < 0 || !is_hash(layout) || words.empty()) {
    return false;
  }
  save.add({layout, rules}, {time, score, std::string(words)});
  return true;
}

bool read_save_line(Save& save, const std::string& word, std::string_view rest) {
  if (word == "finished" && !rest.empty()) {
    save.finished.insert(lower(rest));
    return true;
  }
  return word == "best" ? read_record(save, rest) : set_from_text(save.settings, word, lower(rest));
}

}  // namespace

void Save::add(const Course& course, const Record& record) {
  Record& kept = records.try_emplace(course, record).first->second;
  const int score = std::max(kept.score, record.score);
  if (record.time < kept.time) {
    kept = record;
  }
  kept.score = score;
}

ReadSave parse_save(std::string_view text) {
  ReadSave read;
  bool has_header = false;
  bool has_end = false;
  Lines lines(text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0));
  while (auto line = lines.next()) {
    const bool has_nul = line->contains('\0');
    const std::string word = lower(take_word(*line));
    if (word.empty() || word.starts_with('#')) {
      continue;
    }
    if (word == "cliffhop-save" && !has_header) {
      const auto version = parse_number<int>(take_word(*line));
      if (version > save_format) {
        return {.is_newer = true};
      }
      has_header = version == save_format;
    }
    has_end = has_end || word == "end";
    const bool is_understood = word == "cliffhop-save" || word == "end" ||
                               (!has_nul && read_save_line(read.save, word, *line));
    if (!read.damaged_line && !(has_header && is_understood)) {
      read.damaged_line = lines.number();
    }
  }
  if (!read.damaged_line && !has_end) {
    read.damaged_line = lines.number();
  }
  return read;
}

std::string to_text(const Save& save) {
  std::string text = join("cliffhop-save ", save_format, "\n");
  for (const auto& [name, value] : to_texts(save.settings)) {
    text += join(name, " ", value, "\n");
  }
  for (const std::string& name : save.finished) {
    text += join("finished ", name, "\n");
  }
  for (const auto& [course, record] : save.records) {
    text += join("best ", course.rules, " ", course.layout, " ", record.time, " ", record.score,
                 " ", record.level, "\n");
  }
  return text + "end\n";
}

}  // namespace cliffhop::app
