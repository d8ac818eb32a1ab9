#include "fetch/download.hpp"

#include <algorithm>
#include <print>

#include "base/error.hpp"
#include "cache/entry.hpp"
#include "fetch/parallel.hpp"
#include "fetch/transfer.hpp"

namespace ship {
namespace {

class TransferError : public Error {
 public:
  using Error::Error;
};

CacheEntry get_file_entry(const DownloadRequest& request) {
  if (request.sha256.empty() || request.name.contains('/')) {
    throw Error("cannot download \"{}\": expected a file name and a SHA-256", request.name);
  }
  return {"downloads", request.name, request.sha256};
}

void download_into_cache(const DownloadRequest& request, DownloadProgress& progress) {
  const CacheEntry entry = get_file_entry(request);
  entry.ensure([&](const fs::path& output_directory, const fs::path&) {
    const fs::path file = entry.get_partial_directory() / request.name;
    if (const TransferResult result = transfer_file(request, file, progress); !result) {
      throw TransferError("{}", result.error());
    }
    fs::rename(file, output_directory / request.name);
  });
}

}  // namespace

std::vector<DownloadResult> download_files(const std::string& title,
                                           const std::vector<DownloadRequest>& requests) {
  std::vector<DownloadResult> results;
  std::vector<std::size_t> missing_indexes;
  std::uint64_t missing_size = 0;
  for (const auto& request : requests) {
    const CacheEntry entry = get_file_entry(request);
    if (!entry.intact()) {
      missing_indexes.push_back(results.size());
      missing_size += request.size;
    }
    results.emplace_back(entry.path() / request.name);
  }
  if (missing_indexes.empty()) {
    return results;
  }
  std::println(stderr, "Downloading {}: {} file{}{}", printable(title), missing_indexes.size(),
               missing_indexes.size() == 1 ? "" : "s",
               missing_size > 0 ? ", " + format_megabytes(missing_size) : "");
  // The largest first, so that it does not finish alone.
  std::ranges::sort(missing_indexes, std::greater{},
                    [&](std::size_t index) { return requests[index].size; });
  DownloadProgress progress(title, missing_size);
  run_indexed_tasks(missing_indexes.size(), connection_count, [&](std::size_t task_index) {
    const std::size_t index = missing_indexes[task_index];
    try {
      download_into_cache(requests[index], progress);
    } catch (const TransferError& error) {
      results[index] = std::unexpected(error.what());
    }
  });
  return results;
}

fs::path download_file(const DownloadRequest& request) {
  const DownloadResult result = download_files(request.name, {request})[0];
  if (!result) {
    throw Error("cannot download {}:{}\nCheck the address and the network.", request.name,
                result.error());
  }
  return *result;
}

}  // namespace ship
