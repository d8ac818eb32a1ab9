#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "base/files.hpp"

namespace ship {

/// Marks a directory that Ship has published to, and lists its files there.
inline constexpr const char* owned_file_index_name = ".ship-files";

struct SourceEntry {
  enum class Kind : std::uint8_t { file, executable, symlink, empty_directory };

  Kind kind = Kind::file;
  /// A file's git object id, or a symlink's target.
  std::string content_id;
  std::uint64_t size = 0;
  /// The commit has LF, and only the user's `core.autocrlf` made the line endings CRLF.
  bool converts_crlf = false;
  /// `include` in ship.toml names it.
  bool is_included = false;
};

/// Exactly the files that a release is built from.
struct SourceTree {
  /// The git work tree, since a game may compile files from above its own directory; outside git,
  /// the project's directory. All paths below are relative to it.
  fs::path root;
  fs::path project_directory;
  std::map<std::string, SourceEntry> entries;
  Strings omitted_paths;  ///< Ignored by git.

  std::string commit;  ///< Empty outside git.
  Strings tags;
  Table submodule_commits;  ///< By path.
  Strings changes;          ///< The paths whose contents differ from the commit's.

  bool is_clean() const { return !commit.empty() && changes.empty(); }
  /// "COMMIT clean|dirty TAG...", or nothing outside git.
  std::string format_revision() const;
  /// Covers the commit and each entry's path, kind and contents.
  std::string compute_hash() const;
};

/// Reads and hashes every source file. `include_patterns` are relative to `project_directory`.
/// `output_directories` hold no sources.
SourceTree scan_sources(const fs::path& project_directory, const Strings& include_patterns,
                        const std::vector<fs::path>& output_directories);

void write_source_index(const fs::path& file, const SourceTree& tree);
SourceTree read_source_index(const fs::path& file);

/// True if the lexically normal `path` is `directory` or below it.
bool is_within(const fs::path& path, const fs::path& directory);

}  // namespace ship
