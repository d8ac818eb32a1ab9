#pragma once

#include <toml++/toml.h>

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/files.hpp"

// Reads TOML tables into structs, so that every mistake gets its line and a remedy.
namespace ship {

/// A key's value in a TOML file.
struct Field {
  std::string key;
  const toml::node& node;

  /// "file:line".
  std::string place() const;
  Error error(std::string_view problem) const;

  std::string text() const;
  bool flag() const;
  /// One string counts as a list of one.
  Strings texts() const;
  std::vector<Field> items() const;
  std::vector<Field> members() const;
  /// One of the given words, in any letter case.
  std::string choice(const Strings& choices) const;
  /// Made of what is safe in a file's name on every system.
  std::string plain_name() const;
  /// A path that stays below its base, with forward slashes.
  std::string inner_path() const;
  /// Files that exist, named relative to the TOML file.
  std::vector<fs::path> files() const;
};

using Reader = std::function<void(const Field&)>;
using Readers = std::map<std::string, Reader>;

toml::table parse_toml(const fs::path& file);
/// Hands each member to its reader. An unknown key is an error that names the nearest valid one.
void read_members(const Field& table, const Readers& readers);
/// `did you mean "x"?`, or all the choices when none is near.
std::string suggestion(std::string_view word, const Strings& choices);
bool is_plain_name(std::string_view text);

Reader into(std::string& text);
Reader into(bool& flag);
Reader into(Strings& texts);
/// Adds to what is there. Booleans become ON and OFF, and lists CMake lists.
Reader into(Table& table);

template <typename Map>
Strings keys_of(const Map& map) {
  Strings keys;
  for (const auto& entry : map) {
    keys.push_back(entry.first);
  }
  return keys;
}

}  // namespace ship
