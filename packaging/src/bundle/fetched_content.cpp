#include "bundle/fetched_content.hpp"

#include <algorithm>
#include <format>

#include "base/hash.hpp"
#include "base/process.hpp"
#include "game/diagnostics.hpp"
#include "game/external_inputs.hpp"
#include "manifest/purl.hpp"
#include "sources/source_tree.hpp"

// All three mechanisms download through ExternalProject's code, which leaves NAME-METHODinfo.txt
// with the resolved arguments. CMake calls that file internal, so a test covers each form of it.
namespace ship {
namespace {

Table read_assignments(const fs::path& file) {
  Table values;
  for (const auto& line : split(read_file(file), "\n")) {
    if (const std::size_t equals = line.find('='); equals != std::string::npos) {
      values.emplace(trim(line.substr(0, equals)), line.substr(equals + 1));
    }
  }
  return values;
}

/// GIT_TAG, which only the clone script holds.
std::string read_requested_revision(const std::string& download_command) {
  constexpr std::string_view opening = "checkout \"";
  for (const auto& argument : split(download_command, ";")) {
    if (argument.ends_with("-gitclone.cmake") && fs::exists(argument)) {
      const std::string script = read_file(argument);
      if (std::size_t begin = script.find(opening); begin != std::string::npos) {
        begin += opening.size();
        return lower_case(script.substr(begin, script.find('"', begin) - begin));
      }
    }
  }
  return "";
}

Outcome run_git_in_clone(const FetchedContent& content, const Strings& arguments) {
  Command command{{"git", "--git-dir", content.source_directory / ".git"}};
  command.arguments.append_range(arguments);
  return capture(command);
}

void describe_git_clone(const std::string& repository, FetchedContent& content) {
  const Outcome head = run_git_in_clone(content, {"rev-parse", "--verify", "HEAD"});
  Component& component = content.component;
  component.version = trim(head.output);
  component.purl = format_generic_purl(component.name, component.version);
  if (const std::string url = get_public_url(repository); !url.empty() && head.status == 0) {
    component.purl +=
        "?vcs_url=" + percent_encode(std::format("git+{}@{}", url, component.version), ":/");
  }
}

void describe_archive(const GameBuild& game, Table& values, const fs::path& stamp_directory,
                      FetchedContent& content) {
  Component& component = content.component;
  const std::string& urls = values["url(s)"];
  const std::string url = urls.substr(0, urls.find(';'));
  const std::string checksum = replace_all(lower_case(values["hash"]), "=", ":");
  content.is_pinned =
      !checksum.empty() || is_within(fs::path(url).lexically_normal(), game.get_tree_directory());

  const fs::path file_name = fs::path(url.substr(0, url.find_first_of("?#"))).filename();
  for (const fs::path& archive :
       {fs::path(url), stamp_directory.parent_path() / file_name,
        stamp_directory / "../../fc-tmp" / component.name / file_name,
        values["work_dir"] / fs::path(component.name + "-tmp") / file_name}) {
    if (std::error_code error; archive.is_absolute() && fs::is_regular_file(archive, error)) {
      component.source_sha256 = sha256_of_file(archive);
    }
  }
  Strings qualifiers;
  if (checksum.starts_with("sha256:")) {
    component.source_sha256 = checksum.substr(checksum.find(':') + 1);
  } else if (!checksum.empty()) {
    qualifiers.push_back("checksum=" + checksum);
  }
  if (const std::string public_url = get_public_url(url); !public_url.empty()) {
    qualifiers.push_back("download_url=" + percent_encode(public_url, ":/"));
  }
  component.purl += (qualifiers.empty() ? "" : "?") + join(qualifiers, "&");
}

std::optional<FetchedContent> read_download_record(const GameBuild& game, const fs::path& file) {
  Table values = read_assignments(file);
  const std::string& method = values["method"];
  // DOWNLOAD_COMMAND "" and a plain SOURCE_DIR download nothing.
  if (method.empty() || method == "source_dir" ||
      (method == "custom" && values["command"].empty())) {
    return std::nullopt;
  }
  std::string name = file.filename();
  name.erase(name.rfind('-'));
  const bool is_subbuild = name.ends_with("-populate");
  name.erase(is_subbuild ? name.rfind('-') : name.size());
  FetchedContent content{
      .component = {.name = name, .purl = format_generic_purl(name, "")},
      .source_directory = (fs::path(values["source_dir"]) / "").lexically_normal().parent_path(),
      .has_own_build = !is_subbuild && !file.string().contains("/fc-stamp/")};
  if (method == "git") {
    constexpr std::size_t min_abbreviation_length = 7;
    describe_git_clone(values["repository"], content);
    const std::string revision = read_requested_revision(values["command"]);
    content.is_pinned = revision.size() >= min_abbreviation_length &&
                        content.component.version.starts_with(revision);
  } else if (method == "url") {
    describe_archive(game, values, file.parent_path(), content);
  }
  return content;
}

/// True if the configure trace has `commit` as a GIT_TAG.
bool is_named_by_cmake_code(const GameBuild& game, const std::string& commit) {
  if (commit.empty() || !fs::exists(get_trace_file(game))) {
    return false;
  }
  const MappedFile trace(get_trace_file(game));
  return trace.bytes().contains("GIT_TAG;" + commit) ||
         trace.bytes().contains(R"("GIT_TAG",")" + commit);
}

/// With CPM_SOURCE_CACHE, a package that an earlier build downloaded leaves no record.
void add_cached_cpm_packages(const GameBuild& game, std::vector<FetchedContent>& contents) {
  constexpr std::string_view prefix = "CPM_PACKAGE_";
  constexpr std::string_view suffix = "_SOURCE_DIR:INTERNAL";
  for (const auto& [key, directory] : read_assignments(game.binary_dir / "CMakeCache.txt")) {
    if (key.starts_with(prefix) && key.ends_with(suffix) && fs::is_directory(directory) &&
        !is_within(directory, game.get_tree_directory()) && !is_within(directory, cache_folder()) &&
        !std::ranges::contains(contents, fs::path(directory), &FetchedContent::source_directory)) {
      const std::string name =
          key.substr(prefix.size(), key.size() - prefix.size() - suffix.size());
      contents.push_back({.component = {.name = lower_case(name)}, .source_directory = directory});
      FetchedContent& content = contents.back();
      const Outcome origin = run_git_in_clone(content, {"config", "remote.origin.url"});
      describe_git_clone(std::string(trim(origin.output)), content);
      content.is_pinned = is_named_by_cmake_code(game, content.component.version);
    }
  }
}

}  // namespace

std::vector<FetchedContent> find_fetched_content(const GameBuild& game) {
  // FETCHCONTENT_BASE_DIR and ExternalProject's PREFIX may be among the sources.
  std::vector<FetchedContent> contents;
  std::vector<fs::path> directories{game.binary_dir};
  if (game.has_source_copy()) {
    directories.push_back(game.get_tree_directory());
  }
  for (const fs::path& directory : directories) {
    for (const auto& name : list_files(directory)) {
      if (!matches_any(name, {"*stamp*/*-*info.txt"})) {
        continue;
      }
      if (const auto content = read_download_record(game, directory / name);
          content && !std::ranges::contains(contents, content->source_directory,
                                            &FetchedContent::source_directory)) {
        contents.push_back(*content);
      }
    }
  }
  add_cached_cpm_packages(game, contents);
  std::ranges::stable_sort(contents, {},
                           [](const auto& content) { return content.component.name; });
  return contents;
}

void report_unpinned_content(const GameBuild& game, const std::vector<FetchedContent>& contents) {
  for (const FetchedContent& content : contents) {
    const Component& component = content.component;
    if (content.is_pinned) {
      continue;
    }
    std::string remedy = "give it a commit as GIT_TAG or a URL_HASH";
    if (!component.version.empty()) {
      remedy = "set GIT_TAG " + component.version;
    } else if (!component.source_sha256.empty()) {
      remedy = "add URL_HASH SHA256=" + component.source_sha256;
    }
    add_strict_violation(
        game, std::format("the build downloads {}, which is not pinned to a commit or a hash; {}, "
                          "or lock it with fetch_content in ship.toml",
                          component.name, remedy));
  }
}

}  // namespace ship
