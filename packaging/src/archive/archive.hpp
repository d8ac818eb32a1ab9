#pragma once

#include <cstdint>

#include "archive/deflater.hpp"
#include "archive/entries.hpp"
#include "base/files.hpp"

namespace ship {

/// `quick` is for what players never download.
enum class Compression : std::uint8_t { small, quick };

/// Packs `folder` as the one top folder of a .tar.gz or .zip. The bytes depend only on the names,
/// contents, owner's execute bits and `epoch`. The archive is written whole or not at all.
/// It sets TZ meanwhile, so no other thread may be using the environment.
void write_archive(const fs::path& folder, const fs::path& archive, std::int64_t epoch,
                   Compression compression = Compression::small, const PackingAids& aids = {});

/// Returns the top folder, or `into` if the archive has no single one. Refuses a damaged archive,
/// one past the limits, and any entry or link that leads out; `into` is then left as it was.
fs::path unpack_archive(const fs::path& archive, const fs::path& into,
                        const ArchiveLimits& limits = {});

}  // namespace ship
