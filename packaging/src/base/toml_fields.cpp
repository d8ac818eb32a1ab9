#include "base/toml_fields.hpp"

#include <algorithm>
#include <format>
#include <numeric>

namespace ship {
namespace {

constexpr std::uintmax_t size_limit = 1 << 20;

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 0; i < b.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == b[i] ? 0 : 1);
      diagonal = std::exchange(row[i + 1], std::min({row[i] + 1, row[i + 1] + 1, replaced}));
    }
  }
  return row.back();
}

std::string as_cmake_value(const Field& field) {
  if (field.node.is_boolean()) {
    return field.flag() ? "ON" : "OFF";
  }
  if (const auto* number = field.node.as_integer()) {
    return std::to_string(number->get());
  }
  return join(field.texts(), ";");
}

}  // namespace

std::string Field::place() const {
  return std::format("{}:{}", *node.source().path, node.source().begin.line);
}

Error Field::error(std::string_view problem) const {
  return Error("{}: {}: {}", place(), key, problem);
}

std::string Field::text() const {
  if (!node.is_string()) {
    throw error("expected text in quotes");
  }
  if (node.as_string()->get().contains('\0')) {
    throw error("text cannot hold a NUL character");
  }
  return node.as_string()->get();
}

bool Field::flag() const {
  if (!node.is_boolean()) {
    throw error("expected true or false, without quotes");
  }
  return node.as_boolean()->get();
}

std::vector<Field> Field::items() const {
  if (!node.is_array()) {
    return {*this};
  }
  std::vector<Field> items;
  for (const auto& item : *node.as_array()) {
    items.push_back({key, item});
  }
  return items;
}

Strings Field::texts() const {
  Strings texts;
  for (const Field& item : items()) {
    texts.push_back(item.text());
  }
  return texts;
}

std::vector<Field> Field::members() const {
  if (!node.is_table()) {
    throw error("expected a table, such as { key = \"value\" }");
  }
  std::vector<Field> members;
  for (const auto& [name, value] : *node.as_table()) {
    members.push_back({std::string(name.str()), value});
  }
  return members;
}

std::string Field::choice(const Strings& choices) const {
  std::string word = lower_case(text());
  if (std::ranges::find(choices, word) == choices.end()) {
    throw error(std::format("\"{}\" is unknown; {}", text(), suggestion(word, choices)));
  }
  return word;
}

std::string Field::plain_name() const {
  if (!is_plain_name(text())) {
    throw error("use only ASCII letters, digits and . _ + - ~, starting with a letter or digit");
  }
  return text();
}

std::string Field::inner_path() const {
  const fs::path path = fs::path(replace_all(text(), "\\", "/")).lexically_normal();
  if (path.empty() || path.is_absolute() || *path.begin() == "..") {
    throw error(std::format("\"{}\" must be a relative path that stays in its folder", text()));
  }
  return path;
}

std::vector<fs::path> Field::files() const {
  std::vector<fs::path> files;
  for (const auto& name : texts()) {
    files.push_back(fs::path(*node.source().path).parent_path() / replace_all(name, "\\", "/"));
    if (!fs::exists(files.back())) {
      throw error(std::format("{} does not exist", files.back().string()));
    }
  }
  return files;
}

toml::table parse_toml(const fs::path& file) {
  const MappedFile mapped(file);
  if (mapped.bytes().size() > size_limit) {
    throw Error("{}: larger than the limit of 1 MiB", file.string());
  }
  try {
    return toml::parse(mapped.bytes(), file.string());
  } catch (const toml::parse_error& error) {
    throw Error("{}:{}:{}: {} (the file must be TOML, in UTF-8)", file.string(),
                error.source().begin.line, error.source().begin.column, error.description());
  }
}

void read_members(const Field& table, const Readers& readers) {
  for (const Field& member : table.members()) {
    const auto reader = readers.find(member.key);
    if (reader == readers.end()) {
      throw Error("{}: unknown key \"{}\"{}; {}", member.place(), member.key,
                  table.key.empty() ? "" : " in [" + table.key + "]",
                  suggestion(member.key, keys_of(readers)));
    }
    reader->second(member);
  }
}

std::string suggestion(std::string_view word, const Strings& choices) {
  const auto distance = [&](const std::string& choice) {
    return edit_distance(lower_case(word), choice);
  };
  const auto nearest = std::ranges::min_element(choices, {}, distance);
  return nearest != choices.end() && distance(*nearest) <= 1 + word.size() / 3
             ? std::format("did you mean \"{}\"?", *nearest)
             : "the choices are " + join(choices, ", ");
}

bool is_plain_name(std::string_view text) {
  return !text.empty() && std::isalnum(static_cast<unsigned char>(text[0])) != 0 &&
         std::ranges::all_of(text, [](unsigned char c) {
           return std::isalnum(c) != 0 || c == '.' || c == '_' || c == '+' || c == '-' || c == '~';
         });
}

Reader into(std::string& text) {
  return [&](const Field& field) { text = field.text(); };
}

Reader into(bool& flag) {
  return [&](const Field& field) { flag = field.flag(); };
}

Reader into(Strings& texts) {
  return [&](const Field& field) { texts = field.texts(); };
}

Reader into(Table& table) {
  return [&](const Field& field) {
    for (const Field& member : field.members()) {
      table[member.key] = as_cmake_value(member);
    }
  };
}

}  // namespace ship
