#include "prove/test_system.hpp"

#include <algorithm>

#include "prove/host.hpp"
#include "prove/old_system.hpp"

namespace ship {
namespace {

Strings list_test_system_layers(const Target& target, bool with_opengl) {
  Strings names{get_layer_name(target.is_linux() ? "debian13-desktop" : "wine", target)};
  if (with_opengl) {
    names.push_back(get_layer_name("mesa", target));
  }
  names.append_range(Strings{"base", "shell"});
  return names;
}

}  // namespace

Layers ensure_test_system(const Target& target, bool with_opengl) {
  Layers layers;
  std::ranges::transform(list_test_system_layers(target, with_opengl), std::back_inserter(layers),
                         ensure_layer);
  return layers;
}

std::vector<PackageSet> download_test_systems(const Target& target,
                                              const TestRequirements& requirements) {
  if (!kernel_runs_programs(target)) {
    return {};
  }
  const bool needs_opengl =
      requirements.window && std::ranges::contains(requirements.needs, "opengl");
  const bool wayland = requirements.window && requirements.wayland && target.name == "linux-x64";
  Strings names = list_test_system_layers(target, needs_opengl || wayland);
  for (const auto& [is_used, name] : {std::pair{target.is_linux(), "qemu"},
                                      {requirements.window, "xvfb"},
                                      {needs_opengl && target.bits == 32, "mesa-amd64"},  // Xvfb's.
                                      {wayland, "weston"}}) {
    if (is_used) {
      names.emplace_back(name);
    }
  }
  std::vector<PackageSet> sets;
  for (const auto& name : names) {
    sets.push_back(get_layer_packages(name));
    sets.back().get_packages();  // Unlike download(), it does not hash the cached files again.
  }
  if (target.is_linux() && host_limits(target).empty()) {
    try {
      if (const auto old_system = oldest_system(target, requirements.glibc, Furnishing::bare);
          !old_system.layer_name.empty()) {
        sets.push_back(get_layer_packages(old_system.layer_name));
      }
    } catch (const CannotRun&) {
      return sets;  // The old-glibc check will be listed as not run, with the reason.
    }
  }
  return sets;
}

}  // namespace ship
