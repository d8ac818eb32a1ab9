#include "fetch/progress.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <format>
#include <ranges>

#include "base/text.hpp"

namespace ship {

std::string format_megabytes(std::uint64_t size) {
  return std::format("{:.1f} MB", static_cast<double>(size) / 1e6);
}

DownloadProgress::DownloadProgress(std::string title, std::uint64_t total_size)
    : title_(std::move(title)), total_size_(total_size), is_terminal_(isatty(STDERR_FILENO) == 1) {}

DownloadProgress::~DownloadProgress() {
  if (has_printed_) {
    print_status();
    std::fputs(is_terminal_ ? "\n" : "", stderr);
  }
}

void DownloadProgress::set_received_size(const std::string& file_name, std::uint64_t size) {
  const std::scoped_lock lock(mutex_);
  received_sizes_[file_name] = size;
  const auto now = std::chrono::steady_clock::now();
  if (now - last_print_time_ >= std::chrono::milliseconds(is_terminal_ ? 200 : 3000)) {
    last_print_time_ = now;
    has_printed_ = true;
    print_status();
  }
}

void DownloadProgress::print_status() const {
  const std::uint64_t received_size =
      std::ranges::fold_left(received_sizes_ | std::views::values, std::uint64_t{0}, std::plus{});
  std::string status = std::format("  {}: {}", printable(title_), format_megabytes(received_size));
  if (total_size_ > 0) {
    status += std::format(" of {} ({}%)", format_megabytes(total_size_),
                          std::min(received_size, total_size_) * 100 / total_size_);
  }
  std::fputs((is_terminal_ ? "\r" + status + "\x1b[K" : status + "\n").c_str(), stderr);
}

}  // namespace ship
