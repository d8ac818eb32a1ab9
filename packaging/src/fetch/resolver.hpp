#pragma once

#include "fetch/set_files.hpp"

namespace ship {

/// The packages that `definition` selects from the mirror's current indexes, sorted by name.
SetLock resolve_current_lock(const SetDefinition& definition);

}  // namespace ship
