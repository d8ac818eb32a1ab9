#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/entity.hpp"

namespace cliffhop::level {

// A name without its letter case, _, -, colons, spaces and Module:: prefix.
std::string simplified(std::string_view name);

// The one table of entity names, for all formats.
std::optional<sim::EntityKind> entity_named(std::string_view name);

}  // namespace cliffhop::level
