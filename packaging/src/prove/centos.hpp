#pragma once

#include <optional>
#include <string>

#include "base/files.hpp"

namespace ship {

/// The URL of the conda-forge channel: SHIP_CONDA_CHANNEL if it is set (empty disables the
/// channel), or else below the channel_alias of the host's micromamba, mamba or conda.
std::optional<std::string> find_conda_forge_url();

/// A layer with CentOS 7's x86-64 glibc, from a conda-forge package that is pinned by its SHA-256.
/// Throws an Error if the cache lacks it and it cannot be downloaded.
fs::path ensure_centos_layer();

}  // namespace ship
