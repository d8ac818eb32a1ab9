#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace ship {

enum class System : std::uint8_t { gnu_linux, windows };

struct Target {
  std::string_view name;
  System system;
  int bits;
  std::string_view triple;  ///< The prefix of its compiler and binutils.

  bool is_linux() const { return system == System::gnu_linux; }
  std::string_view archive_extension() const { return is_linux() ? ".tar.gz" : ".zip"; }
  std::string_view program_extension() const { return is_linux() ? "" : ".exe"; }

  bool operator==(const Target&) const = default;
};

inline constexpr std::array<Target, 4> all_targets{{
    {"linux-x86", System::gnu_linux, 32, "i686-linux-gnu"},
    {"linux-x64", System::gnu_linux, 64, "x86_64-linux-gnu"},
    {"win32", System::windows, 32, "i686-w64-mingw32"},
    {"win64", System::windows, 64, "x86_64-w64-mingw32"},
}};

/// Throws a UsageError that lists the targets.
Target target_named(std::string_view name);

}  // namespace ship
