#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace cliffhop {

inline constexpr std::size_t max_file_bytes = std::size_t{96} << 20U;

// Somewhere that files come from: the disk, or the game's own data.
class FileSource {
 public:
  virtual ~FileSource() = default;

  // The name under which the file at `path` can be read, if there is one.
  virtual std::optional<std::string> find(const std::string& path) const = 0;
  virtual std::string read(const std::string& path) const = 0;

  // The file as UTF-8 text, without a byte-order mark.
  std::string read_text(const std::string& path) const;
};

class DiskFiles : public FileSource {
 public:
  // Forgives the letter case and backslashes of a path that was written on Windows.
  std::optional<std::string> find(const std::string& path) const override;
  std::string read(const std::string& path) const override;
};

// Replaces the file in one step: whatever goes wrong, it holds the old bytes or the new.
void write_file(const std::string& path, std::string_view bytes);

// Removes what write_file() left in `folder` when it was killed. Nothing may be writing there.
void remove_drafts(const std::string& folder);

// For "a/b.TMX": "a/", "b.TMX", "b" and ".tmx".
std::string folder_of(std::string_view path);
std::string name_of(std::string_view path);
std::string stem_of(std::string_view path);
std::string extension_of(std::string_view path);

// Where `reference` leads when it stands in the file `from`.
std::string resolve(std::string_view from, std::string_view reference);

}  // namespace cliffhop
