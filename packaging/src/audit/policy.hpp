#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/target.hpp"
#include "base/text.hpp"

namespace ship {

/// Shell patterns, such as "libxcb*.so.*".
struct Patterns {
  Strings list;

  bool match(std::string_view name) const;
};

/// What an archive for one target may depend on and hold. share/policy/ explains each list.
struct Policy {
  using Table = std::map<std::string, std::string, std::less<>>;

  Target target;
  Patterns system_libraries;
  Patterns stray_files;
  Patterns license_files;
  Strings build_folders;
  Patterns build_paths;
  Patterns processor_queries;
  std::map<std::string, Strings>
      feature_markers;  ///< "sdl2:x11" -> strings, any of which shows it.
  Strings sdl_markers;
  Strings expected_back_ends;

  // Linux only.
  std::string glibc;  ///< The default floor.
  std::string interpreter;
  Patterns never_bundled;
  Patterns versioned_libraries;
  Table version_floors;  ///< "GLIBCXX" -> "3.4.19".
  Table named_versions;  ///< "GLIBC_ABI_DT_RELR" -> the glibc that brought it.
  std::string merged_in_glibc;
  std::map<std::string, Patterns> split_libraries;  ///< "libdl.so.2" -> its symbols in old glibc.
  Patterns always_in_libc;
  Patterns small_file_functions;

  // Windows only.
  std::string windows_name;
  std::string windows_version;
  std::string newer_imports_source;
  std::map<std::string, Patterns> newer_imports;  ///< "Windows 8" -> its new functions and DLLs.

  /// True if the player's system has it, so that it is not bundled.
  bool is_system_library(std::string_view name) const;
};

Policy load_policy(const Target& target);

/// Compares dotted numbers: "2.17" is above "2.2.5".
bool version_above(std::string_view a, std::string_view b);

}  // namespace ship
