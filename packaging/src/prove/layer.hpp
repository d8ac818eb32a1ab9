#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/process.hpp"
#include "base/target.hpp"
#include "cache/entry.hpp"
#include "fetch/package_set.hpp"

// A layer is a directory tree in the cache, extracted from the package set system-NAME. A test
// system is a list of layers. The programs in a layer run on any host, with or without a sandbox.
namespace ship {

/// Paths of layers. A file in an earlier layer hides the same file in a later one.
using Layers = std::vector<fs::path>;

/// For example "wine-i386" for the component "wine" and the target win32.
std::string get_layer_name(std::string_view component, const Target& target);
PackageSet get_layer_packages(std::string_view layer_name);

/// The layer's path. Downloads and extracts it if the cache lacks it. Throws CannotRun on failure.
fs::path ensure_layer(const std::string& layer_name);

/// CacheEntry::ensure(), at most once per process and entry, since it visits every file.
void ensure_entry_once(const CacheEntry& entry, const CacheEntry::Maker& make);

/// For example "usr/lib/i386-linux-gnu" for 32 `bits`.
fs::path get_library_directory(int bits);
/// That directory in each of `layers`.
Strings list_library_directories(const Layers& layers, int bits);

/// The variables that direct libraries to their data and plug-ins in `layers`, for a process whose
/// root directory is the host's.
Environment get_layer_environment(const Layers& layers, int bits);

/// Rewrites the interpreter and RPATH of the ELF files in `directory`, so that they load the
/// libraries of `layers` in a process whose root directory is the host's.
void relocate_game(const fs::path& directory, const Target& target, const Layers& layers);

}  // namespace ship
