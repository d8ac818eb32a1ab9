#include <algorithm>

#include "http_server.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <utility>

#include "base/error.hpp"

namespace ship {
namespace {

std::string receive_header(int connection) {
  std::string header;
  std::array<char, 1024> buffer{};
  while (!header.contains("\r\n\r\n")) {
    const ssize_t size = recv(connection, buffer.data(), buffer.size(), 0);
    if (size <= 0) {
      return {};
    }
    header.append(buffer.data(), static_cast<std::size_t>(size));
  }
  return header;
}

std::string make_response(const fs::path& file, std::size_t offset, std::size_t body_limit) {
  const auto make_header = [](std::string_view status, std::size_t size) {
    return std::format("HTTP/1.1 {}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", status,
                       size);
  };
  if (!fs::is_regular_file(file)) {
    return make_header("404 Not Found", 0);
  }
  const std::string body = read_file(file);
  if (offset > 0 && offset >= body.size()) {
    return make_header("416 Range Not Satisfiable", 0);
  }
  const std::string status =
      offset == 0 ? "200 OK"
                  : std::format("206 Partial Content\r\nContent-Range: bytes {}-{}/{}", offset,
                                body.size() - 1, body.size());
  return make_header(status, body.size() - offset) + body.substr(offset, body_limit);
}

}  // namespace

HttpServer::HttpServer(fs::path root)
    : root_(std::move(root)), listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof address;
  auto* generic_address = reinterpret_cast<sockaddr*>(&address);
  if (listener_ < 0 || bind(listener_, generic_address, size) != 0 || listen(listener_, 64) != 0 ||
      getsockname(listener_, generic_address, &size) != 0) {
    throw Error("cannot listen on loopback: {}", std::strerror(errno));
  }
  port_ = ntohs(address.sin_port);
  acceptor_ = std::jthread([this] {
    std::vector<std::jthread> handlers;
    for (int connection = 0;
         (connection = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
      handlers.emplace_back(&HttpServer::handle_connection, this, connection);
    }
  });
}

HttpServer::~HttpServer() {
  shutdown(listener_, SHUT_RDWR);
  acceptor_.join();
  close(listener_);
}

std::string HttpServer::get_url() const { return std::format("http://127.0.0.1:{}", port_); }

void HttpServer::set_behavior(const Behavior& behavior) {
  const std::scoped_lock lock(mutex_);
  behavior_ = behavior;
}

Strings HttpServer::take_requests() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(requests_, {});
}

int HttpServer::get_peak_connection_count() {
  const std::scoped_lock lock(mutex_);
  return peak_connection_count_;
}

void HttpServer::handle_connection(int connection) {
  const Strings words = split(receive_header(connection), " \r\n=");
  if (words.size() > 1) {
    const std::string path = replace_all(words[1], "%2B", "+");
    const auto range = std::ranges::find(words, "bytes");
    const std::size_t offset = range == words.end() ? 0 : std::stoul(*std::next(range));
    std::unique_lock lock(mutex_);
    const Behavior behavior = behavior_;
    requests_.push_back(std::format("{} {}", path, offset));
    peak_connection_count_ = std::max(peak_connection_count_, ++connection_count_);
    lock.unlock();
    const std::string response = make_response(
        root_ / path.substr(1), behavior.supports_ranges ? offset : 0, behavior.body_limit);
    send(connection, response.data(), response.size(), MSG_NOSIGNAL);  // A client may have left.
    std::this_thread::sleep_for(behavior.delay);
    lock.lock();
    --connection_count_;
  }
  shutdown(connection, SHUT_RDWR);
  close(connection);
}

}  // namespace ship
