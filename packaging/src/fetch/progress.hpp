#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>

namespace ship {

/// Reports a batch of downloads on standard error: one line that is redrawn on a terminal, and a
/// line every few seconds in a log. It is thread-safe.
class DownloadProgress {
 public:
  /// `total_size` is 0 if unknown.
  DownloadProgress(std::string title, std::uint64_t total_size);
  ~DownloadProgress();
  DownloadProgress(const DownloadProgress&) = delete;
  DownloadProgress& operator=(const DownloadProgress&) = delete;

  void set_received_size(const std::string& file_name, std::uint64_t size);

 private:
  void print_status() const;

  std::string title_;
  std::uint64_t total_size_;
  bool is_terminal_;
  bool has_printed_ = false;
  std::mutex mutex_;
  std::map<std::string, std::uint64_t> received_sizes_;
  std::chrono::steady_clock::time_point last_print_time_ = std::chrono::steady_clock::now();
};

std::string format_megabytes(std::uint64_t size);

}  // namespace ship
