#pragma once

#include <optional>
#include <string>

#include "base/text.hpp"

namespace ship {

/// The version that HEAD's tags give a game. `declared` is the project's own, and may be empty. A
/// tag of the same numbers adds its suffix to it; with none declared, the tag is the version.
/// Nothing if no tag fits.
std::optional<std::string> find_tagged_version(const Strings& tags, const std::string& game_name,
                                               const std::string& declared);

}  // namespace ship
