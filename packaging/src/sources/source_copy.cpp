#include "sources/source_copy.hpp"

#include <algorithm>
#include <chrono>
#include <format>
#include <ranges>

#include "base/error.hpp"
#include "sources/git.hpp"

namespace ship {
namespace {

constexpr int linked_parent_count = 3;
// It changes nothing in a path, and survives when CMake installs the link.
constexpr std::string_view parent_link_marker = "././.";

bool is_regular(const SourceEntry& entry) {
  return entry.kind == SourceEntry::Kind::file || entry.kind == SourceEntry::Kind::executable;
}

bool has_scanned_contents(const fs::path& file, const SourceEntry& entry) {
  return fs::is_regular_file(file) &&
         hash_blob(MappedFile(file).bytes(), entry.content_id.size()) == entry.content_id;
}

void copy_source_file(const fs::path& original, const fs::path& copy, const SourceEntry& entry) {
  if (entry.converts_crlf) {
    write_file(copy, replace_all(read_file(original), "\r\n", "\n"));
  } else if (fs::exists(original)) {
    fs::copy_file(original, copy);
    fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
    // A log, such as this release's own, keeps growing; what was scanned is still its start.
    if (fs::file_size(copy) > entry.size) {
      fs::resize_file(copy, entry.size);
    }
  }
  if (!has_scanned_contents(copy, entry)) {
    throw Error("{} changed during the release; start it again", original.string());
  }
  fs::permissions(copy, fs::perms{entry.kind == SourceEntry::Kind::executable ? 0755U : 0644U});
}

// It borrows the objects. `git clone` would copy a shallow repository's, and record the user's
// path.
void create_private_repository(const fs::path& original, const std::string& commit,
                               const fs::path& copy_root) {
  const Strings facts = split(run_git(original, {"rev-parse", "--show-object-format", "--git-path",
                                                 "objects", "--git-path", "shallow"}),
                              "\n");
  const fs::path repository = copy_root / ".git";
  fs::create_directories(repository / "refs");
  write_file(repository / "logs/HEAD", "");  // Rules that stamp a version often depend on it.
  write_file(repository / "HEAD", commit + "\n");
  write_file(
      repository / "config",
      std::format("[core]\nrepositoryFormatVersion = 1\nautocrlf = false\nhooksPath = /dev/null\n"
                  "fsmonitor = false\n[extensions]\nobjectFormat = {}\n",
                  facts.at(0)));
  write_file(repository / "objects/info/alternates", (original / facts.at(1)).string() + "\n");
  write_file(repository / "packed-refs",
             run_git(original, {"for-each-ref", "--format=%(objectname) %(refname)", "refs/tags"}));
  if (fs::exists(original / facts.at(2))) {
    fs::copy_file(original / facts.at(2), repository / "shallow");
  }
}

// Many projects run `git submodule update`, which would try to clone over the copied files.
void disable_submodule_updates(const fs::path& copy_root) {
  if (!fs::exists(copy_root / ".gitmodules")) {
    return;
  }
  for (const auto& key :
       split(run_git(copy_root, {"config", "--file=.gitmodules", "--name-only", "--list"}), "\n")) {
    if (key.ends_with(".path")) {
      run_git(copy_root, {"config", key.substr(0, key.rfind('.')) + ".update", "none"});
    }
  }
}

/// The commit of the root and of each submodule, by its path with a final slash.
Table list_repositories(const SourceTree& tree) {
  Table commits;
  if (!tree.commit.empty()) {
    commits[""] = tree.commit;
  }
  for (const auto& [path, commit] : tree.submodule_commits) {
    commits[path + "/"] = commit;
  }
  return commits;
}

}  // namespace

fs::path get_copy_root(const SourceTree& tree, const fs::path& container) {
  fs::path parent = container;
  for (int level = 1; level < linked_parent_count; ++level) {
    parent /= "_";
  }
  return parent / tree.root.filename();
}

void assign_file_times(const fs::path& directory, const Strings& paths, std::int64_t epoch) {
  auto time =
      std::chrono::file_clock::from_sys(std::chrono::sys_seconds(std::chrono::seconds(epoch)));
  for (const auto& path : paths) {
    if (fs::is_regular_file(fs::symlink_status(directory / path))) {
      fs::last_write_time(directory / path, time);
      time -= std::chrono::seconds(2);
    }
  }
}

void copy_sources(const SourceTree& tree, const fs::path& copy_root, std::int64_t epoch) {
  fs::create_directories(copy_root);
  fs::path last_parent;
  for (const auto& [path, entry] : tree.entries) {
    const fs::path copy = copy_root / path;
    if (copy.parent_path() != last_parent) {
      last_parent = copy.parent_path();
      fs::create_directories(last_parent);
    }
    if (is_regular(entry)) {
      copy_source_file(tree.root / path, copy, entry);
    } else if (entry.kind == SourceEntry::Kind::symlink) {
      fs::create_symlink(entry.content_id, copy);
    } else {
      fs::create_directory(copy);
    }
  }
  assign_file_times(copy_root, tree.entries | std::views::keys | std::ranges::to<Strings>(), epoch);
  for (const auto& [prefix, commit] : list_repositories(tree) | std::views::reverse) {
    create_private_repository(tree.root / prefix, commit, copy_root / prefix);
    run_git(copy_root / prefix, {"reset", "--no-recurse-submodules"});
    disable_submodule_updates(copy_root / prefix);
  }
}

Strings list_build_changes(const SourceTree& tree, const fs::path& copy_root) {
  Strings changes = list_files(copy_root);
  std::erase_if(changes, [&](const std::string& path) {
    return tree.entries.contains(path) || ("/" + path).contains("/.git/");
  });
  for (const auto& prefix : list_repositories(tree) | std::views::keys) {
    Strings candidates;
    for (const auto& path : changes) {
      if (path.starts_with(prefix)) {
        candidates.push_back(path.substr(prefix.size()));
      }
    }
    const std::set<std::string> ignored = select_ignored_paths(copy_root / prefix, candidates);
    std::erase_if(changes, [&](const std::string& path) {
      return path.starts_with(prefix) && ignored.contains(path.substr(prefix.size()));
    });
  }
  for (const auto& [path, entry] : tree.entries) {
    if (is_regular(entry) && !has_scanned_contents(copy_root / path, entry)) {
      changes.push_back(path);
    }
  }
  return changes;
}

ParentLinks::ParentLinks(fs::path original_root, fs::path copy_root) {
  for (int level = 0; level < linked_parent_count && original_root.has_relative_path(); ++level) {
    original_root = original_root.parent_path();
    copy_root = copy_root.parent_path();
    std::error_code unreadable;
    for (const auto& sibling : fs::directory_iterator(original_root, unreadable)) {
      const fs::path link = copy_root / sibling.path().filename();
      if (!fs::exists(fs::symlink_status(link))) {
        fs::create_symlink(original_root / parent_link_marker / sibling.path().filename(), link);
        links_.push_back(link);
      }
    }
  }
}

bool ParentLinks::is_parent_link(const fs::path& link) {
  return fs::read_symlink(link).parent_path().native().ends_with(parent_link_marker);
}

ParentLinks::~ParentLinks() {
  for (const fs::path& link : links_) {
    std::error_code already_removed;
    fs::remove(link, already_removed);
  }
}

}  // namespace ship
