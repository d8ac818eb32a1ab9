#pragma once

#include <string>

#include "base/files.hpp"

namespace ship {

/// The signed text of the clearsigned `file`, which came from `url`. Throws unless a key in
/// Debian's archive keyring, or in SHIP_KEYRING if that is set, made a good signature of it.
std::string read_signed_text(const fs::path& file, const std::string& url);

}  // namespace ship
