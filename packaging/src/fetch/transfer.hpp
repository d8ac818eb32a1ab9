#pragma once

#include <expected>
#include <string>

#include "fetch/download.hpp"
#include "fetch/progress.hpp"

// The transport: the curl inside the host's CMake.
namespace ship {

/// How many files of one batch are downloaded at a time.
inline constexpr std::size_t connection_count = 6;

inline constexpr std::string_view wrong_hash_message = "wrong SHA-256";

/// An error is one line for each URL that was tried, each after a line feed.
using TransferResult = std::expected<void, std::string>;

/// Creates `destination` only if its hash is right; an empty `request.sha256` accepts any content.
/// An interrupted transfer leaves partial files beside it, from which the next call resumes.
TransferResult transfer_file(const DownloadRequest& request, const fs::path& destination,
                             DownloadProgress& progress);

}  // namespace ship
