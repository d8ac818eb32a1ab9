#pragma once

#include <string>
#include <vector>

#include "prove/layer.hpp"

namespace ship {

/// The layers that a target's programs run on: Debian 13's desktop libraries or Wine, then Mesa if
/// `with_opengl`, then the locales and a shell. Throws CannotRun if one is unavailable.
Layers ensure_test_system(const Target& target, bool with_opengl);

/// The properties of a game that decide which test systems its runs use.
struct TestRequirements {
  bool window = true;
  bool wayland = true;  ///< Its SDL has the Wayland back end.
  Strings needs;        ///< As in ship.toml.
  std::string glibc;    ///< The minimum glibc version; ignored for Windows.
};

/// Downloads, with progress, all that the runs of a working game use, and returns the package sets.
/// Reads only small files if they were downloaded before. Throws an Error if a download fails.
std::vector<PackageSet> download_test_systems(const Target& target,
                                              const TestRequirements& requirements);

}  // namespace ship
