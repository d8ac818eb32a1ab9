#pragma once

#include <chrono>
#include <cstdint>
#include <expected>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/text.hpp"

namespace ship {

/// A file that is identified by its hash.
struct DownloadRequest {
  std::string name;  ///< The file's name, for messages.
  std::string sha256;
  std::uint64_t size = 0;  ///< 0 if unknown.
  Strings urls;            ///< Tried in order.
  std::chrono::seconds inactivity_timeout{60};
};

/// The file's path in the cache, downloaded first unless it is there with the expected hash.
/// Throws an Error that lists each URL and its failure.
fs::path download_file(const DownloadRequest& request);

/// A path in the cache, or one line for each URL that failed, each after a line feed.
using DownloadResult = std::expected<fs::path, std::string>;

/// Downloads in parallel, and returns a result for each request. `title` labels the progress.
std::vector<DownloadResult> download_files(const std::string& title,
                                           const std::vector<DownloadRequest>& requests);

}  // namespace ship
