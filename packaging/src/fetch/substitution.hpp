#pragma once

#include <string>

#include "base/text.hpp"

// The use of Debian's current revisions in place of locked ones that no server has.
namespace ship {

/// For --strict. It applies to this process and to the steps that it starts.
void refuse_substitutions();
bool is_substitution_refused();

/// Prints `description` on standard error, once a process.
void announce_substitution(const std::string& description);
/// What this process has announced, for a release's notes.
Strings get_announced_substitutions();

}  // namespace ship
