#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/target.hpp"
#include "manifest/manifest.hpp"
#include "project/recipe.hpp"

namespace ship {

/// What one archive is for.
struct Variant {
  Target target;
  bool embedded = false;

  /// "win64" or "win64-embedded".
  std::string name() const { return std::string(target.name) + (embedded ? "-embedded" : ""); }
};

Variant variant_named(std::string_view name);

/// What `ship.toml` says for one variant. docs/ship-toml.md describes the keys.
struct Settings {
  // Building.
  std::map<std::string, Strings> sdl;  ///< Each SDL library that is wanted, with its codecs.
  Strings dependencies;
  std::map<std::string, Strings> features;  ///< In place of a library's default ones.
  std::string glibc;
  std::string subfolder;
  bool copy_source = false;
  std::vector<fs::path> patches;
  Table cmake;
  Strings flags;
  std::string standard;
  Strings libraries;
  std::string subsystem;
  bool dpi_aware = false;
  Table aliases;
  Table fetch_content;

  // Packing.
  std::string program;
  bool install = true;
  Table files;
  Strings exclude;
  Strings dlopen;
  std::string working_folder;
  Table environment;
  std::string embedded_data;
  std::uint64_t size_budget = 0;

  // Proving.
  Strings check;
  bool window = true;
  Strings smoke;
  Strings needs;
  TerminalMode terminal;
};

/// All that Ship knows of a game, beyond its CMake project.
struct Project {
  fs::path folder;
  std::string name;     ///< If empty, CMake's.
  std::string version;  ///< If empty, CMake's.
  std::string title;
  std::string description;
  std::string license;
  Strings license_files;
  std::string icon;
  std::string readme;
  std::string itch;
  std::string source;  ///< A lock entry to build in place of `folder`.
  Strings include;     ///< Patterns of ignored files and external symlinks that are sources.
  Recipes recipes;
  std::map<std::string, Settings> variants;

  const Settings& settings(const Variant& variant) const { return variants.at(variant.name()); }
};

/// Reads the folder's `ship.toml` and `ship.lock`, both optional, and checks them for every
/// variant.
Project load_project(const fs::path& folder);

}  // namespace ship
