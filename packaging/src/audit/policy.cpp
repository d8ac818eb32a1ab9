#include "audit/policy.hpp"

#include <fnmatch.h>
#include <toml++/toml.h>

#include <algorithm>
#include <charconv>
#include <format>

#include "base/error.hpp"
#include "base/files.hpp"

namespace ship {
namespace {

class PolicyFile {
 public:
  explicit PolicyFile(std::string_view name) : path_(share_folder() / "policy" / name) {
    try {
      table_ = toml::parse(read_file(path_));
    } catch (const toml::parse_error& error) {
      throw Error("{}:{}: {}", path_.string(), error.source().begin.line, error.description());
    }
  }

  std::string text(std::string_view key) const {
    return text_of(*required(table_.at_path(key).node(), key), key);
  }

  Strings list(std::string_view key) const {
    return list_of(*required(table_.at_path(key).node(), key), key);
  }

  Policy::Table texts(std::string_view key) const {
    Policy::Table result;
    for (const auto& [name, value] : *required(table_.at_path(key).as_table(), key)) {
      result.emplace(name.str(), text_of(value, key));
    }
    return result;
  }

  template <typename List>
  std::map<std::string, List> lists(std::string_view key) const {
    std::map<std::string, List> result;
    for (const auto& [name, value] : *required(table_.at_path(key).as_table(), key)) {
      result.emplace(name.str(), List{list_of(value, key)});
    }
    return result;
  }

 private:
  template <typename Node>
  const Node* required(const Node* node, std::string_view key) const {
    if (node == nullptr) {
      throw Error("{}: {} is missing or of the wrong type", path_.string(), key);
    }
    return node;
  }

  std::string text_of(const toml::node& node, std::string_view key) const {
    return required(node.as_string(), key)->get();
  }

  Strings list_of(const toml::node& node, std::string_view key) const {
    Strings result;
    for (const toml::node& element : *required(node.as_array(), key)) {
      result.push_back(text_of(element, key));
    }
    return result;
  }

  fs::path path_;
  toml::table table_;
};

std::vector<unsigned> numbers_of(std::string_view version) {
  std::vector<unsigned> numbers;
  for (const std::string& part : split(version, ".")) {
    std::from_chars(part.data(), part.data() + part.size(), numbers.emplace_back());
  }
  while (!numbers.empty() && numbers.back() == 0) {
    numbers.pop_back();
  }
  return numbers;
}

}  // namespace

bool Patterns::match(std::string_view name) const {
  const std::string terminated(name);
  return std::ranges::any_of(list, [&](const std::string& pattern) {
    return fnmatch(pattern.c_str(), terminated.c_str(), 0) == 0;
  });
}

bool Policy::is_system_library(std::string_view name) const {
  return target.is_linux() ? system_libraries.match(name) || never_bundled.match(name)
                           : system_libraries.match(lower_case(name));
}

Policy load_policy(const Target& target) {
  Policy policy{.target = target};
  const PolicyFile contents("contents.toml");
  policy.stray_files = {contents.list("stray_files")};
  policy.license_files = {contents.list("license_files")};
  policy.build_folders = contents.list("build_folders");
  policy.build_paths = {contents.list("build_paths")};
  policy.processor_queries = {contents.list("processor_queries")};

  const PolicyFile features("features.toml");
  policy.sdl_markers = features.list("sdl2");
  policy.feature_markers = features.lists<Strings>("codecs");
  policy.feature_markers.merge(features.lists<Strings>(target.is_linux() ? "linux" : "windows"));

  const PolicyFile system(target.is_linux() ? "linux.toml" : "windows.toml");
  policy.system_libraries = {system.list("system_libraries")};
  policy.expected_back_ends = system.list("expected_back_ends");
  if (target.is_linux()) {
    policy.glibc = system.text("glibc");
    policy.interpreter = system.text(std::format("interpreter.{}", target.name));
    policy.never_bundled = {system.list("never_bundled")};
    policy.versioned_libraries = {system.list("versioned_libraries")};
    policy.version_floors = system.texts("version_floors");
    policy.named_versions = system.texts("named_versions");
    policy.merged_in_glibc = system.text("split.merged_in_glibc");
    policy.split_libraries = system.lists<Patterns>("split.libraries");
    policy.always_in_libc = {system.list("split.always_in_libc")};
    policy.small_file_functions = {system.list("small_file_functions")};
  } else {
    policy.windows_name = system.text("oldest.name");
    policy.windows_version = system.text("oldest.version");
    policy.newer_imports_source = system.text("newer_imports_source");
    policy.newer_imports = system.lists<Patterns>("newer_imports");
  }
  return policy;
}

bool version_above(std::string_view a, std::string_view b) { return numbers_of(a) > numbers_of(b); }

}  // namespace ship
