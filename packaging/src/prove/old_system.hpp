#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/target.hpp"

namespace ship {

/// A root with glibc and next to nothing else.
struct OldSystem {
  std::string origin;
  std::string glibc;  ///< As its libc.so.6 says.
  fs::path root;
  std::string layer_name;  ///< Empty if it is not made of Debian packages.
};

enum class Furnishing : std::uint8_t {
  bare,
  desktop  ///< Also the libraries that every desktop has: libstdc++, libGL, libX11, ALSA...
};

/// The oldest that can be had whose glibc is not below the floor. Throws CannotRun if there is
/// none.
OldSystem oldest_system(const Target& target, const std::string& floor, Furnishing furnishing);

}  // namespace ship
