#pragma once

#include <optional>
#include <string_view>

#include "sim/geometry.hpp"

namespace cliffhop::app {

using sim::Vec;

enum class CameraMode { fixed, zone, fluid };

std::string_view camera_name(CameraMode mode);
std::optional<CameraMode> camera_named(std::string_view name);

// Where a camera at `centre` is after one tick of following `target`.
Vec follow(CameraMode mode, Vec centre, Vec target);

// The nearest centre from which a view shows nothing outside the level. A level smaller than the
// view sits at its bottom, in the middle.
Vec keep_inside(Vec centre, Vec view_size, Vec level_size);

}  // namespace cliffhop::app
