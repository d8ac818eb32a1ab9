#pragma once

#include <cstdint>
#include <set>

#include "base/text.hpp"

namespace ship {

/// The values are Windows' RT_GROUP_ICON, RT_VERSION and RT_MANIFEST.
enum class ResourceType : std::uint8_t { icon = 14, version = 16, manifest = 24 };
using ResourceTypes = std::set<ResourceType>;

/// The types in the COFF objects that a link command names: directly, in a response file, or in an
/// archive under --whole-archive.
ResourceTypes find_linked_resource_types(const Strings& link_command);

}  // namespace ship
