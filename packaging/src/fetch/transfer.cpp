#include "fetch/transfer.hpp"

#include <charconv>
#include <cstring>
#include <fstream>
#include <mutex>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/process.hpp"
#include "fetch/mirror.hpp"

namespace ship {
namespace {

constexpr int maximum_attempt_count = 4;

std::uint64_t get_size_or_zero(const fs::path& file) {
  std::error_code missing;
  const std::uint64_t size = fs::file_size(file, missing);
  return missing ? 0 : size;
}

Environment make_transfer_environment(const std::string& url, const fs::path& file) {
  Environment environment = current_environment();
  // Unlike -D, the environment passes any text unchanged.
  environment["DOWNLOAD_URL"] = url;
  environment["DOWNLOAD_FILE"] = file;
  for (const std::string scheme : {"http", "https"}) {
    if (const std::string proxy = get_apt_proxy(scheme); !proxy.empty()) {
      environment.emplace(scheme + "_proxy", proxy);
      environment.emplace("no_proxy", "localhost,127.0.0.1");
    }
  }
  return environment;
}

/// The servers that timed out without sending a byte. This process does not wait for them again.
class UnresponsiveServers {
 public:
  static void add(const std::string& url) {
    const std::scoped_lock lock(mutex);
    origins.insert(get_origin(url));
  }

  static bool contains(const std::string& url) {
    const std::scoped_lock lock(mutex);
    return origins.contains(get_origin(url));
  }

 private:
  static std::string get_origin(const std::string& url) {
    return url.substr(0, url.find('/', url.find("://") + 3));
  }

  static inline std::mutex mutex;
  static inline std::set<std::string> origins;
};

/// libcurl's result codes.
enum CurlCode : std::uint8_t {
  curl_ok = 0,
  curl_http_error = 22,
  curl_timeout = 28,
  curl_tls_connect_error = 35,
  curl_empty_reply = 52,
  curl_receive_error = 56,
};

struct SegmentStatus {
  int code = -1;
  std::string message;
};

/// Parses what Download.cmake prints.
SegmentStatus parse_segment_status(std::string_view text) {
  SegmentStatus status;
  std::from_chars(text.begin(), text.end(), status.code);
  status.message = replace_all(trim(text.substr(text.find(';') + 1)), "\"", "");
  return status;
}

/// CMake cannot append, so each attempt writes a segment, which is then added to the partial file.
class Transfer {
 public:
  Transfer(const DownloadRequest& request, const fs::path& destination, DownloadProgress& progress)
      : request_(request),
        destination_(destination),
        partial_(fs::path(destination) += ".partial"),
        segment_(fs::path(destination) += ".segment"),
        progress_(progress) {
    append_segment();  // A killed process leaves one.
  }

  TransferResult download_from(const std::string& url) const {
    TransferResult result = std::unexpected("skipped, since the server timed out earlier");
    for (int attempt = 0; attempt < maximum_attempt_count && !UnresponsiveServers::contains(url);
         ++attempt) {
      if (request_.sha256.empty()) {
        fs::remove(partial_);  // Nothing would detect a wrong concatenation.
      }
      const std::uint64_t offset = get_size_or_zero(partial_);
      const bool is_complete = request_.size > 0 && offset >= request_.size;
      const SegmentStatus status =
          is_complete ? SegmentStatus{curl_ok, ""} : download_segment(url, offset);
      result = status.code == curl_ok ? commit_partial_file() : std::unexpected(status.message);
      if (result || !prepare_retry(url, status.code, offset)) {
        break;
      }
    }
    return result;
  }

 private:
  /// Returns false if the attempt from `offset`, which failed, would fail in the same way again.
  bool prepare_retry(const std::string& url, int code, std::uint64_t offset) const {
    if (get_size_or_zero(partial_) > offset) {
      return true;
    }
    switch (code) {
      case curl_ok:  // A wrong hash: the old bytes were wrong, or the server ignored the range.
        return offset > 0;
      case curl_http_error:  // With no known size, the range may start past the end.
        return offset > 0 && request_.size == 0 && fs::remove(partial_);
      case curl_timeout:
        UnresponsiveServers::add(url);
        return false;
      case curl_tls_connect_error:
      case curl_empty_reply:
      case curl_receive_error:
        return true;
      default:
        return false;
    }
  }

  SegmentStatus download_segment(const std::string& url, std::uint64_t offset) const {
    write_file(segment_, "");
    SegmentStatus status = run_cmake(url, offset);
    append_segment();
    return status;
  }

  /// The timeout is applied here, since CMake's does not cover connecting.
  SegmentStatus run_cmake(const std::string& url, std::uint64_t offset) const {
    Process cmake({{"cmake", std::format("-DOFFSET={}", offset), "-P",
                    share_folder() / "cmake/Download.cmake"},
                   {},
                   make_transfer_environment(url, segment_)},
                  Process::Output::captured);
    std::uint64_t previous_size = 0;
    auto last_growth_time = std::chrono::steady_clock::now();
    while (true) {
      const bool has_exited = cmake.wait_for(std::chrono::milliseconds(100)).has_value();
      const std::uint64_t size = get_size_or_zero(segment_);
      progress_.set_received_size(request_.name, offset + size);
      if (has_exited) {
        return parse_segment_status(cmake.errors());
      }
      if (request_.size > 0 && size > request_.size) {
        return {curl_ok, ""};  // The hash check reports it.
      }
      if (std::exchange(previous_size, size) != size) {
        last_growth_time = std::chrono::steady_clock::now();
      } else if (std::chrono::steady_clock::now() - last_growth_time >
                 request_.inactivity_timeout) {
        return {curl_timeout, std::format("no data for {}", request_.inactivity_timeout)};
      }
    }
  }

  void append_segment() const {
    if (!fs::exists(segment_)) {
      return;
    }
    if (get_size_or_zero(partial_) == 0) {
      fs::rename(segment_, partial_);
      return;
    }
    std::ofstream stream(partial_, std::ios::binary | std::ios::app);
    if (!(stream << MappedFile(segment_).bytes()).flush()) {
      throw Error("{}: cannot append to it: {}", partial_.string(), std::strerror(errno));
    }
    fs::remove(segment_);
  }

  TransferResult commit_partial_file() const {
    const std::string actual = sha256_of_file(partial_);
    if (!request_.sha256.empty() && actual != request_.sha256) {
      fs::remove(partial_);
      return std::unexpected(
          std::format("{}: expected {}, found {}", wrong_hash_message, request_.sha256, actual));
    }
    fs::rename(partial_, destination_);
    return {};
  }

  const DownloadRequest& request_;
  fs::path destination_;
  fs::path partial_;
  fs::path segment_;
  DownloadProgress& progress_;
};

}  // namespace

TransferResult transfer_file(const DownloadRequest& request, const fs::path& destination,
                             DownloadProgress& progress) {
  if (fs::exists(destination) && sha256_of_file(destination) == request.sha256) {
    return {};
  }
  const Transfer transfer(request, destination, progress);
  std::string failures;
  for (const auto& url : request.urls) {
    const TransferResult result = transfer.download_from(url);
    if (result) {
      return {};
    }
    failures += std::format("\n  {}: {}", remove_credentials(url), result.error());
  }
  return std::unexpected(failures);
}

}  // namespace ship
