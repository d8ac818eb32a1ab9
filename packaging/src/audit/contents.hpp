#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "archive/entries.hpp"
#include "binary/binary.hpp"

namespace ship {

/// What the audit keeps of one entry.
struct Item : Entry {
  std::uint64_t size = 0;
  std::string sha256;
  std::string bytes;  ///< Only of a binary, a manifest or a script.
  std::optional<Binary> binary;
  std::string damage;  ///< Why it could not be read as a binary.

  std::string_view name() const;
  /// Empty at the top.
  std::string folder() const;
  bool is_script() const { return bytes.starts_with("#!"); }
};

/// An archive or folder after one pass over it.
struct Contents {
  bool zip = false;
  std::string top;  ///< The one top folder of an archive, if it has one.
  /// By path from the top folder. Every folder is listed, and a hard link is a file.
  std::map<std::string, Item, std::less<>> items;
  Strings outsiders;  ///< Entries that are not below the top folder.
  Strings repeated;

  /// The item that opening the path would give, through any links; null if there is none.
  const Item* open(std::string_view path) const;
};

Contents read_contents(const fs::path& archive_or_folder);

}  // namespace ship
