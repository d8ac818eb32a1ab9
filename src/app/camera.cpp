#include "app/camera.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace cliffhop::app {
namespace {

constexpr std::array<std::string_view, 3> camera_names{"fixed", "zone", "fluid"};

}  // namespace

std::string_view camera_name(CameraMode mode) {
  return camera_names.at(static_cast<std::size_t>(mode));
}

std::optional<CameraMode> camera_named(std::string_view name) {
  const auto* const found = std::ranges::find(camera_names, lower(name));
  return found == camera_names.end()
             ? std::nullopt
             : std::optional(static_cast<CameraMode>(found - camera_names.begin()));
}

Vec follow(CameraMode mode, Vec centre, Vec target) {
  constexpr double zone = 100;
  switch (mode) {
    case CameraMode::fixed:
      break;
    case CameraMode::zone:
      return {std::clamp(centre.x, target.x - zone, target.x + zone),
              std::clamp(centre.y, target.y - zone, target.y + zone)};
    case CameraMode::fluid:
      return centre + (target - centre) * 0.05;
  }
  return target;
}

Vec keep_inside(Vec centre, Vec view_size, Vec level_size) {
  const Vec low = view_size * 0.5;
  const Vec high = level_size - low;
  return {low.x > high.x ? level_size.x / 2 : std::clamp(centre.x, low.x, high.x),
          std::min(std::max(centre.y, low.y), high.y)};
}

}  // namespace cliffhop::app
