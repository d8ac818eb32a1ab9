#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fetch/package_set.hpp"

// The build tools that are the same for every target. They are downloaded on first use.
namespace ship {

/// For example "ninja", "ccache" or "patchelf".
fs::path get_tool_path(std::string_view name);
/// The directories of the tools, each followed by a colon, to put before PATH.
std::string get_tool_search_path();
/// Identifies the tools that can affect what is built, wherever the cache is.
std::string get_tools_key();
/// The sets that the tools come from, for a release's manifest.
std::vector<PackageSet> get_tool_package_sets();

}  // namespace ship
