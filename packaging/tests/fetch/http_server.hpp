#pragma once

#include <chrono>
#include <mutex>
#include <thread>

#include "base/files.hpp"

namespace ship {

/// Serves a directory on a loopback port.
class HttpServer {
 public:
  struct Behavior {
    std::size_t body_limit = std::string::npos;  ///< The connection closes after this many bytes.
    bool supports_ranges = true;
    std::chrono::milliseconds delay{0};  ///< Between sending the body and closing the connection.
  };

  explicit HttpServer(fs::path root);
  ~HttpServer();
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;

  std::string get_url() const;
  void set_behavior(const Behavior& behavior);
  /// "PATH OFFSET" for each request since the last call.
  Strings take_requests();
  int get_peak_connection_count();

 private:
  void handle_connection(int connection);

  fs::path root_;
  int listener_;
  int port_ = 0;
  std::mutex mutex_;
  Behavior behavior_;
  Strings requests_;
  int connection_count_ = 0;
  int peak_connection_count_ = 0;
  std::jthread acceptor_;
};

}  // namespace ship
