// Decides which files are sources, and compares their contents with the commit. Git's index and
// status are not asked, since they trust timestamps and hide what a user has told them to.
#include <algorithm>
#include <atomic>
#include <future>
#include <ranges>

#include "base/error.hpp"
#include "sources/git.hpp"
#include "sources/source_tree.hpp"

namespace ship {
namespace {

using Kind = SourceEntry::Kind;

constexpr std::size_t sha256_id_length = 64;
constexpr int max_directory_depth = 200;

/// One work tree: the project's, or a submodule's.
struct Repository {
  std::string prefix;  ///< Its path with a final slash, or empty for the root.
  bool has_execute_bits = true;
};

struct CommittedEntry : GitEntry {
  Repository repository;
};

/// How a directory was reached.
struct WalkState {
  bool is_ignored = false;
  bool is_generated = false;
  int depth = 0;
};

class SourceScanner {
 public:
  SourceScanner(const fs::path& project_directory, const Strings& include_patterns,
                const std::vector<fs::path>& output_directories)
      : output_directories_(output_directories), original_patterns_(include_patterns) {
    tree_.root = project_directory;
    if (const auto head = read_git_head(project_directory)) {
      tree_.root = find_work_tree(project_directory).value();
      tree_.commit = head->commit;
      tree_.tags = head->tags;
      add_repository("");
    } else if (find_work_tree(project_directory)) {
      ignored_paths_ = list_ignored_paths(project_directory);
    }
    tree_.project_directory = project_directory.lexically_relative(tree_.root);
    for (const auto& pattern : include_patterns) {
      const fs::path path = tree_.project_directory / replace_all(pattern, "\\", "/") / "";
      patterns_.push_back(path.lexically_normal().parent_path());
    }
  }

  SourceTree scan() && {
    walk_directory("", {});
    check_patterns_match();
    hash_files();
    if (!tree_.commit.empty()) {
      compare_with_commit();
    }
    std::ranges::sort(tree_.omitted_paths);
    std::ranges::sort(tree_.changes);
    return std::move(tree_);
  }

 private:
  void add_repository(const std::string& prefix) {
    const fs::path work_tree = tree_.root / prefix;
    const Repository repository{prefix, has_execute_bits(work_tree)};
    for (const auto& [path, entry] : list_committed_entries(work_tree)) {
      committed_[prefix + path] = {entry, repository};
    }
    add_ignore_rules(prefix);
  }

  // A project may keep files of its own in dist/, and `git add -A` may commit Ship's.
  void omit_published_files(const std::string& prefix) {
    published_paths_.insert_range(
        Strings{prefix + owned_file_index_name, prefix + ".ship-staging", prefix + "previous"});
    for (const auto& line : split(read_file(tree_.root / prefix / owned_file_index_name), "\n")) {
      published_paths_.insert(prefix + line.substr(line.find("  ") + 2));
    }
    std::erase_if(committed_, [&](const auto& entry) {
      return entry.first.starts_with(prefix) && (published_paths_.contains(entry.first) ||
                                                 entry.first.starts_with(prefix + "previous/") ||
                                                 !fs::exists(tree_.root / entry.first));
    });
  }

  void add_ignore_rules(const std::string& prefix) {
    for (const auto& path : list_ignored_paths((tree_.root / prefix).parent_path())) {
      ignored_paths_.insert(prefix + path);
    }
  }

  void enter_nested_repository(const std::string& path) {
    const auto gitlink = committed_.find(path);
    const auto head = read_git_head(tree_.root / path);
    if (head && !tree_.commit.empty()) {
      tree_.submodule_commits[path] = head->commit;
    }
    if (gitlink != committed_.end() && head && head->commit == gitlink->second.object_id) {
      committed_.erase(gitlink);
      add_repository(path + "/");
    } else {
      add_ignore_rules(path + "/");
    }
  }

  bool holds_committed_files(const std::string& path) const {
    const auto next = committed_.lower_bound(path + "/");
    return committed_.contains(path) ||
           (next != committed_.end() && next->first.starts_with(path + "/"));
  }

  bool may_hold_included_files(const std::string& path, const WalkState& state) const {
    return std::ranges::any_of(patterns_, [&](const std::string& pattern) {
      const std::string literal = pattern.substr(0, pattern.find_first_of("*?["));
      return literal.starts_with(path + "/") ||
             (!state.is_generated && (path + "/").starts_with(literal));
    });
  }

  bool is_generated_directory(const fs::path& directory) const {
    std::error_code unreadable;
    // Outside git, nothing else tells a project's own files in dist/ from the rest.
    const bool is_output = std::ranges::contains(output_directories_, directory) ||
                           fs::exists(directory / owned_file_index_name, unreadable);
    return (is_output && !tree_.commit.empty()) || directory == cache_folder() ||
           fs::exists(directory / "CMakeCache.txt", unreadable);
  }

  bool holds_build_directory(const fs::path& directory) const {
    return std::ranges::any_of(
        fs::directory_iterator(directory, fs::directory_options::skip_permission_denied),
        [&](const fs::path& child) {
          return is_generated_directory(child) || child.native().ends_with("/build/ship");
        });
  }

  bool holds_output_directory(const fs::path& directory) const {
    return std::ranges::any_of(
        output_directories_, [&](const fs::path& output) { return is_within(output, directory); });
  }

  /// Returns false for an empty directory.
  bool walk_directory(const std::string& prefix, const WalkState& state) {
    if (state.depth > max_directory_depth) {
      throw Error("{}: directories are nested more than {} deep", (tree_.root / prefix).string(),
                  max_directory_depth);
    }
    std::error_code unreadable;
    if (fs::exists(tree_.root / prefix / owned_file_index_name, unreadable)) {
      omit_published_files(prefix);
    }
    bool has_children = false;
    for (const auto& child : fs::directory_iterator(
             tree_.root / prefix, fs::directory_options::skip_permission_denied)) {
      has_children = true;
      if (child.path().filename() != ".git") {
        visit_child(child, prefix + child.path().filename().string(), state);
      }
    }
    return has_children;
  }

  void visit_child(const fs::directory_entry& child, const std::string& path, WalkState state) {
    const bool is_directory = !child.is_symlink() && child.is_directory();
    const bool is_included = matches_any(path, patterns_);
    state.is_ignored |= ignored_paths_.contains(path);
    state.is_generated |= is_directory && is_generated_directory(child.path());
    ++state.depth;
    if (("/" + path).ends_with("/build/ship") || published_paths_.contains(path)) {
      return;
    }
    const bool is_source = is_included || !(state.is_ignored || state.is_generated);
    if (!is_source && !holds_committed_files(path) &&
        !(is_directory && may_hold_included_files(path, state))) {
      if (!state.is_generated && !holds_output_directory(child.path()) &&
          !(is_directory && holds_build_directory(child.path()))) {
        tree_.omitted_paths.push_back(path + (is_directory ? "/" : ""));
      }
      return;
    }
    if (is_included && (state.is_ignored || state.is_generated)) {
      exempt_paths_.push_back(path);
    }
    if (child.is_symlink()) {
      visit_symlink(child.path(), path, is_included, state);
    } else {
      visit_file_or_directory(child.path(), path, is_included, state);
    }
  }

  void visit_file_or_directory(const fs::path& file, const std::string& path, bool is_included,
                               const WalkState& state) {
    const fs::file_status status = fs::status(file);
    if (fs::is_directory(status)) {
      if (find_work_tree(file) == file) {
        enter_nested_repository(path);
      }
      if (!walk_directory(path + "/", state) && !holds_output_directory(file)) {
        tree_.entries[path] = {.kind = Kind::empty_directory, .is_included = is_included};
      }
    } else if (fs::is_regular_file(status)) {
      const bool executable = (status.permissions() & fs::perms::owner_exec) != fs::perms::none;
      tree_.entries[path] = {.kind = executable ? Kind::executable : Kind::file,
                             .is_included = is_included};
    }
  }

  void visit_symlink(const fs::path& link, const std::string& path, bool is_included,
                     const WalkState& state) {
    std::error_code dangling;
    const fs::path destination = fs::canonical(link, dangling);
    const fs::path target = fs::read_symlink(link);
    const auto committed = committed_.find(path);
    if (committed != committed_.end() && committed->second.is_symlink() &&
        committed->second.object_id == hash_blob(target.native(), get_id_length())) {
      committed_.erase(committed);
      exempt_paths_.push_back(path);
    }
    if (dangling || is_within(destination, tree_.root)) {
      // In the copy it must lead to the copy, however it is spelt.
      const fs::path parent = link.parent_path();
      const bool is_local =
          target.is_relative() &&
          *(fs::path(path).parent_path() / target).lexically_normal().begin() != "..";
      tree_.entries[path] = {
          .kind = Kind::symlink,
          .content_id = dangling || is_local ? target : destination.lexically_relative(parent),
          .is_included = is_included};
    } else if (is_included && is_within(fs::canonical(link.parent_path()), destination)) {
      throw Error("{} is a symlink to {}, which holds the symlink itself; remove it", link.string(),
                  destination.string());
    } else if (is_included) {
      visit_file_or_directory(link, path, is_included, state);
    } else if (tree_.project_directory == "." || is_within(path, tree_.project_directory)) {
      const std::string name = fs::path(path).lexically_relative(tree_.project_directory);
      throw Error(
          "{} is a symlink to {}, outside the project. Remove it, have git ignore it, or release "
          "what it leads to by adding to ship.toml:\n  include = [\"{}\"]",
          name, destination.string(), name);
    } else {
      tree_.omitted_paths.push_back(path);
    }
  }

  void check_patterns_match() const {
    for (const auto& [pattern, original] : std::views::zip(patterns_, original_patterns_)) {
      if (std::ranges::none_of(tree_.entries | std::views::keys, [&](const std::string& path) {
            return matches_any(path, {pattern});
          })) {
        throw Error("ship.toml: include: \"{}\" matches no file in {}; correct or remove it",
                    original, (tree_.root / tree_.project_directory).lexically_normal().string());
      }
    }
  }

  std::size_t get_id_length() const {
    return tree_.commit.empty() ? sha256_id_length : tree_.commit.size();
  }

  void hash_files() {
    std::vector<std::pair<const std::string, SourceEntry>*> files;
    for (auto& file : tree_.entries) {
      if (file.second.kind == Kind::file || file.second.kind == Kind::executable) {
        files.push_back(&file);
      }
    }
    std::atomic<std::size_t> next_index = 0;
    std::vector<std::future<void>> workers(std::max(1U, std::thread::hardware_concurrency()));
    for (auto& worker : workers) {
      worker = std::async(std::launch::async, [&] {
        for (std::size_t index = next_index++; index < files.size(); index = next_index++) {
          auto& [path, entry] = *files[index];
          const MappedFile file(tree_.root / path);
          entry.size = file.bytes().size();
          entry.content_id = hash_blob(file.bytes(), get_id_length());
        }
      });
    }
    std::ranges::for_each(workers, &std::future<void>::get);
  }

  /// Removing a committed dist/ changes no source.
  bool is_in_committed_release(fs::path path) const {
    while (path.has_parent_path()) {
      path = path.parent_path();
      if (committed_.contains(path / owned_file_index_name)) {
        return true;
      }
    }
    return false;
  }

  void compare_with_commit() {
    const std::set<std::string> exempt(std::from_range, exempt_paths_);
    const auto is_exempt = [&](fs::path path) {
      while (!path.empty() && !exempt.contains(path)) {
        path = path.parent_path();
      }
      return !path.empty();
    };
    std::map<std::string, Strings> mismatches_by_repository;
    for (auto& [path, entry] : tree_.entries) {
      const auto committed = committed_.find(path);
      if (committed == committed_.end()) {
        if (entry.kind != Kind::empty_directory && !is_exempt(path)) {
          tree_.changes.push_back(path);
        }
        continue;
      }
      const CommittedEntry& expected = committed->second;
      const Kind expected_kind = expected.is_executable() ? Kind::executable : Kind::file;
      if (!expected.repository.has_execute_bits && entry.kind <= Kind::executable) {
        entry.kind = expected_kind;
      }
      if (expected.is_submodule() || expected.is_symlink() || entry.kind != expected_kind) {
        tree_.changes.push_back(path);
      } else if (entry.content_id != expected.object_id) {
        const std::string& prefix = expected.repository.prefix;
        mismatches_by_repository[prefix].push_back(path.substr(prefix.size()));
      }
    }
    for (const auto& [prefix, paths] : mismatches_by_repository) {
      compare_filtered_files(prefix, paths);
    }
    for (const auto& path : committed_ | std::views::keys) {
      if (!tree_.entries.contains(path) && !is_in_committed_release(path)) {
        tree_.changes.push_back(path);
      }
    }
  }

  // A checkout may differ from its blob by line endings or by a filter such as Git LFS.
  void compare_filtered_files(const std::string& prefix, const Strings& paths) {
    const Strings filtered_ids = hash_filtered_files(tree_.root / prefix, paths);
    const std::set<std::string> crlf_paths = select_crlf_paths(tree_.root / prefix, paths);
    for (const auto& [name, filtered_id] : std::views::zip(paths, filtered_ids)) {
      const std::string path = prefix + name;
      if (filtered_id != committed_.at(path).object_id) {
        tree_.changes.push_back(path);
      } else if (const MappedFile file(tree_.root / path);
                 !crlf_paths.contains(name) && hash_blob(replace_all(file.bytes(), "\r\n", "\n"),
                                                         get_id_length()) == filtered_id) {
        tree_.entries.at(path).content_id = filtered_id;
        tree_.entries.at(path).converts_crlf = true;
      }
    }
  }

  const std::vector<fs::path>& output_directories_;
  const Strings& original_patterns_;
  Strings patterns_;
  SourceTree tree_;
  std::map<std::string, CommittedEntry> committed_;
  std::set<std::string> ignored_paths_;
  std::set<std::string> published_paths_;
  /// Ignored files that `include` names, and unchanged symlinks with what they lead to.
  Strings exempt_paths_;
};

}  // namespace

SourceTree scan_sources(const fs::path& project_directory, const Strings& include_patterns,
                        const std::vector<fs::path>& output_directories) {
  return SourceScanner(project_directory, include_patterns, output_directories).scan();
}

}  // namespace ship
