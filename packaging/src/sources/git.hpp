#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>

#include "base/files.hpp"

// Queries of a git repository whose answers do not depend on the user's git settings.
namespace ship {

struct GitHead {
  std::string commit;
  std::int64_t commit_time = 0;
  Strings tags;
};

struct GitEntry {
  std::string mode;
  std::string object_id;

  bool is_submodule() const { return mode == "160000"; }
  bool is_symlink() const { return mode == "120000"; }
  bool is_executable() const { return mode == "100755"; }
};

/// Standard output; throws if git fails.
std::string run_git(const fs::path& directory, const Strings& arguments);

/// The root of the work tree that holds `directory`, if one does.
std::optional<fs::path> find_work_tree(const fs::path& directory);
/// Nothing if `directory` is not part of a commit.
std::optional<GitHead> read_git_head(const fs::path& directory);
/// The files and submodules of HEAD, by their path in the work tree.
std::map<std::string, GitEntry> list_committed_entries(const fs::path& work_tree);
/// The paths below `directory`, relative to it, that match an ignore rule and are not tracked.
std::set<std::string> list_ignored_paths(const fs::path& directory);
/// False where `core.fileMode` says that the file system has no execute bits.
bool has_execute_bits(const fs::path& work_tree);

/// Git's SHA-1 or SHA-256 name for these contents, whichever has `id_length` hexadecimal digits.
std::string hash_blob(std::string_view contents, std::size_t id_length);
/// The object id of each file after git's line-ending conversion and clean filters.
Strings hash_filtered_files(const fs::path& work_tree, const Strings& paths);
/// Those of `paths` that the repository's attributes check out with CRLF line endings.
std::set<std::string> select_crlf_paths(const fs::path& work_tree, const Strings& paths);
/// Those of `paths` that the repository's own ignore rules match.
std::set<std::string> select_ignored_paths(const fs::path& work_tree, const Strings& paths);

}  // namespace ship
