#include "fetch/tools.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <ranges>

#include "base/error.hpp"
#include "cache/entry.hpp"
#include "fetch/relocate.hpp"

namespace ship {
namespace {

struct ToolLink {
  std::string_view name;
  std::string_view program;  ///< In the set's usr/bin.
  std::string_view set_name;
};

constexpr std::string_view main_tool_set = "tools";
constexpr std::string_view ccache_set = "tools-ccache";

constexpr auto tool_links = std::to_array<ToolLink>({
    {"awk", "mawk", main_tool_set},
    {"ccache", "ccache", ccache_set},
    {"hb-subset", "hb-subset", main_tool_set},
    {"infocmp", "infocmp", main_tool_set},
    {"minisign", "minisign", main_tool_set},
    {"ninja", "ninja", main_tool_set},
    {"patch", "patch", main_tool_set},
    {"patchelf", "patchelf", main_tool_set},
    {"pkg-config", "pkgconf", main_tool_set},
    {"pkgconf", "pkgconf", main_tool_set},
    {"tic", "tic", main_tool_set},
    {"wayland-scanner", "wayland-scanner", main_tool_set},
});

/// Returns a directory that has only the set's `tool_links`.
fs::path install_tools(std::string_view set_name) {
  const PackageSet set(set_name);
  const auto links =
      tool_links |
      std::views::filter([&](const ToolLink& link) { return link.set_name == set_name; }) |
      std::ranges::to<std::vector>();
  // Each program holds the absolute path of its loader.
  std::string key = set.get_key() + cache_folder().string();
  for (const ToolLink& link : links) {
    key += std::format("\n{} {}", link.name, link.program);
  }
  const CacheEntry entry("tools", set_name, key);
  entry.ensure([&](const fs::path& output_directory, const fs::path&) {
    set.extract(output_directory);
    relocate_programs(output_directory, entry.path());
    fs::create_directory(output_directory / "programs");
    for (const ToolLink& link : links) {
      fs::create_symlink(fs::path("../usr/bin") / link.program,
                         output_directory / "programs" / link.name);
    }
  });
  return entry.path() / "programs";
}

/// Checks each set once a process and cache.
fs::path get_tool_directory(std::string_view set_name) {
  static std::mutex mutex;
  static std::map<fs::path, fs::path> directories;
  const std::scoped_lock lock(mutex);
  fs::path& directory = directories[cache_folder() / set_name];
  if (!fs::exists(directory)) {
    directory = install_tools(set_name);
  }
  return directory;
}

}  // namespace

fs::path get_tool_path(std::string_view name) {
  const auto* const link = std::ranges::find(tool_links, name, &ToolLink::name);
  if (link == tool_links.end()) {
    throw Error("\"{}\" is not one of Ship's locked tools", name);
  }
  return get_tool_directory(link->set_name) / name;
}

std::string get_tool_search_path() {
  return std::format("{}:{}:", get_tool_directory(main_tool_set).string(),
                     get_tool_directory(ccache_set).string());
}

std::string get_tools_key() { return PackageSet(main_tool_set).get_key(); }

std::vector<PackageSet> get_tool_package_sets() {
  return {PackageSet(main_tool_set), PackageSet(ccache_set)};
}

}  // namespace ship
