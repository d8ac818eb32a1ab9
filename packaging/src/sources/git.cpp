#include "sources/git.hpp"

#include <openssl/evp.h>

#include <array>
#include <format>
#include <memory>
#include <ranges>

#include "base/error.hpp"
#include "base/process.hpp"

namespace ship {
namespace {

constexpr std::string_view nul_separator("\0", 1);
constexpr std::size_t paths_per_command = 500;

Command create_git_command(const fs::path& directory, const Strings& arguments) {
  Environment environment = current_environment();
  for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"}) {
    environment.erase(name);
  }
  environment["LC_ALL"] = "C";
  environment["GIT_ATTR_NOSYSTEM"] = "1";
  Command command{{"git", "--no-optional-locks", "--no-replace-objects", "-c",
                   "core.attributesFile=/dev/null", "-c", "core.safecrlf=false"},
                  directory,
                  environment};
  command.arguments.append_range(arguments);
  return command;
}

/// The output fields of a command that takes any number of paths.
Strings run_for_paths(const fs::path& work_tree, const Strings& arguments, const Strings& paths,
                      std::string_view separator) {
  Strings fields;
  for (const auto& chunk : paths | std::views::chunk(paths_per_command)) {
    Strings chunk_arguments = arguments;
    chunk_arguments.emplace_back("--");
    chunk_arguments.append_range(chunk);
    fields.append_range(split(run_git(work_tree, chunk_arguments), separator));
  }
  return fields;
}

}  // namespace

std::string run_git(const fs::path& directory, const Strings& arguments) {
  return output_of(create_git_command(directory, arguments));
}

std::optional<fs::path> find_work_tree(const fs::path& directory) {
  for (fs::path root = directory; root.has_relative_path(); root = root.parent_path()) {
    if (fs::is_regular_file(root / ".git") || fs::exists(root / ".git/HEAD")) {
      return root;
    }
  }
  return std::nullopt;
}

std::optional<GitHead> read_git_head(const fs::path& directory) {
  if (!find_work_tree(directory)) {
    return std::nullopt;
  }
  const Outcome lookup =
      capture(create_git_command(directory, {"rev-parse", "--verify", "-q", "HEAD:./"}));
  if (lookup.status != 0) {
    if (!lookup.errors.empty() && !lookup.errors.contains("not a git repository")) {
      throw Error("git cannot read the repository of {}:\n{}", directory.string(),
                  trim(lookup.errors));
    }
    return std::nullopt;
  }
  const Strings head =
      split(run_git(directory, {"rev-list", "-1", "--timestamp", "HEAD", "--"}), " \n");
  return GitHead{head.at(1), std::stoll(head.at(0)),
                 split(run_git(directory, {"for-each-ref", "--points-at", head.at(1),
                                           "--format=%(refname:lstrip=2)", "refs/tags"}),
                       "\n")};
}

std::map<std::string, GitEntry> list_committed_entries(const fs::path& work_tree) {
  std::map<std::string, GitEntry> entries;
  for (const auto& line :
       split(run_git(work_tree, {"ls-tree", "-r", "-z", "HEAD"}), nul_separator)) {
    const auto tab = line.find('\t');
    const Strings fields = split(std::string_view(line).substr(0, tab), " ");
    entries[line.substr(tab + 1)] = {fields.at(0), fields.at(2)};
  }
  return entries;
}

std::set<std::string> list_ignored_paths(const fs::path& directory) {
  const fs::path relative = directory.lexically_relative(find_work_tree(directory).value());
  const std::string prefix = relative == "." ? "!! " : std::format("!! {}/", relative.string());
  std::set<std::string> paths;
  for (const auto& line : split(
           run_git(directory, {"status", "--porcelain", "-z", "--ignored=matching", "--no-renames",
                               "--untracked-files=all", "--ignore-submodules=all", "--", "."}),
           nul_separator)) {
    if (line.starts_with(prefix) && line != prefix) {
      paths.insert(line.substr(prefix.size(), line.find_last_not_of('/') + 1 - prefix.size()));
    }
  }
  return paths;
}

bool has_execute_bits(const fs::path& work_tree) {
  return run_git(work_tree, {"config", "--type=bool", "--default=true", "core.fileMode"}) ==
         "true\n";
}

std::string hash_blob(std::string_view contents, std::size_t id_length) {
  constexpr std::size_t sha1_length = 40;
  const std::string header = std::format("blob {}", contents.size());
  const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context(EVP_MD_CTX_new(),
                                                                   EVP_MD_CTX_free);
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  unsigned size = 0;
  if (EVP_DigestInit(context.get(), id_length == sha1_length ? EVP_sha1() : EVP_sha256()) != 1 ||
      EVP_DigestUpdate(context.get(), header.c_str(), header.size() + 1) != 1 ||
      EVP_DigestUpdate(context.get(), contents.data(), contents.size()) != 1 ||
      EVP_DigestFinal(context.get(), digest.data(), &size) != 1) {
    throw Error("OpenSSL could not hash {} bytes", contents.size());
  }
  constexpr std::string_view digits = "0123456789abcdef";
  std::string object_id;
  for (unsigned index = 0; index < size; ++index) {
    object_id += {digits[digest[index] / 16], digits[digest[index] % 16]};
  }
  return object_id;
}

Strings hash_filtered_files(const fs::path& work_tree, const Strings& paths) {
  return run_for_paths(work_tree, {"hash-object"}, paths, "\n");
}

std::set<std::string> select_crlf_paths(const fs::path& work_tree, const Strings& paths) {
  const Strings fields =
      run_for_paths(work_tree, {"check-attr", "-z", "eol"}, paths, nul_separator);
  std::set<std::string> selected;
  for (std::size_t index = 0; index + 2 < fields.size(); index += 3) {
    if (fields[index + 2] == "crlf") {
      selected.insert(fields[index]);
    }
  }
  return selected;
}

std::set<std::string> select_ignored_paths(const fs::path& work_tree, const Strings& paths) {
  return run_for_paths(work_tree,
                       {"--literal-pathspecs", "ls-files", "-z", "--others", "--ignored",
                        "--exclude-per-directory=.gitignore"},
                       paths, nul_separator) |
         std::ranges::to<std::set>();
}

}  // namespace ship
