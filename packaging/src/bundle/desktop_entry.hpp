#pragma once

#include "game/identity.hpp"
#include "manifest/manifest.hpp"

namespace ship {

/// A .desktop file that starts `manifest.start` from its own directory.
std::string format_desktop_entry(const Identity& identity, const Manifest& manifest);

}  // namespace ship
