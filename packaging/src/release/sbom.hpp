#pragma once

#include "manifest/manifest.hpp"

namespace ship {

/// CycloneDX 1.5, in JSON. It holds no time, and its serial number is a hash of the rest, so it too
/// rebuilds to the same bytes. `tools` maps each build tool's name to its version.
std::string bill_of_materials(const Manifest& manifest, const std::string& license,
                              const std::string& archive_sha256, const Table& tools = {});

}  // namespace ship
