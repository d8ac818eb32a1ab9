#pragma once

#include "deps/stack.hpp"
#include "sources/source_tree.hpp"

namespace ship {

/// Games are installed as if here.
inline constexpr std::string_view game_prefix = "/ship/game";

/// One variant of a project, in one CMake build folder.
struct GameBuild {
  GameBuild(const Project& game_project, const Variant& game_variant, fs::path game_binary_dir);

  const Project& project;
  Variant variant;
  const Settings& settings;
  Stack stack;
  fs::path binary_dir;

  const Target& target() const { return variant.target; }
  /// For the files that Ship adds to the build folder.
  fs::path own_folder() const { return binary_dir / "ship"; }
  /// A release builds a private copy of the sources. A preset builds the project itself.
  bool has_source_copy() const;
  /// Holds the copy, and the symlinks to its neighbours.
  fs::path get_tree_container() const { return binary_dir.parent_path() / "tree"; }
  /// Records which copy is built, for the hooks that CMake and CPack start.
  void set_source_copy(const SourceTree& sources, const fs::path& copy_root) const;
  SourceTree read_sources() const;
  /// The root of the repository that holds the project, or else the project's directory.
  fs::path get_tree_directory() const;
  /// Where ship.toml is.
  fs::path get_project_directory() const;
  /// What is compiled: the project's directory, or the locked source that it names.
  fs::path source() const;
  /// The folder of its top CMakeLists.txt.
  fs::path cmake_source() const { return source() / settings.subfolder; }
  /// A path from ship.toml: in the source, or "build:PATH", "project:PATH" or "LOCK-ENTRY:PATH".
  fs::path resolve(const std::string& path) const;
  fs::path icon() const;
};

}  // namespace ship
