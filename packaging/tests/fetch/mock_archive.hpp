#pragma once

#include <map>
#include <optional>

#include "base/files.hpp"
#include "fetch/source.hpp"
#include "http_server.hpp"

namespace ship {

/// Sets an environment variable, or unsets it, until its destruction.
class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::optional<std::string>& value);
  ~ScopedVariable();
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;

 private:
  const char* name_;
  std::optional<std::string> previous_value_;
};

/// What `action` writes to standard error.
std::string capture_stderr(const std::function<void()>& action);

/// `files` maps paths to contents. A content of "-> TARGET" makes a symlink.
std::string make_tarball(const Table& files);
std::string compress_with_gzip(const std::string& content);

/// An empty cache, and a signed Debian archive on loopback as the mirror. It has no snapshot
/// archive.
class MockArchive {
 public:
  /// The lock date of an index that `publish` signs with its default `fields`.
  static constexpr const char* lock_date = "20260101T060000Z";

  MockArchive();

  /// Replaces any other version of the package. `fields` are further lines of its index paragraph.
  void add_package(const std::string& name, const std::string& version, const Table& files = {},
                   const std::string& fields = "", const std::string& architecture = "amd64");
  /// Replaces any other version, and returns a lock entry with a pin.
  Source add_source(const std::string& name, const std::string& version,
                    const std::string& upstream_content = "upstream");
  /// Writes the indexes and InRelease.
  void publish(const std::string& fields = "Codename: trixie\nDate: Thu, 01 Jan 2026 00:00:00 UTC");
  /// Copies the mirror to the snapshot archive, and returns a value for SHIP_SNAPSHOT_URL.
  std::string take_snapshot() const;
  /// Exports a new key to `name`.gpg in `directory`, and returns that file.
  fs::path generate_key(const std::string& name) const;

  ScratchFolder directory;
  fs::path mirror = directory.path() / "www/debian";
  HttpServer server{directory.path() / "www"};

 private:
  /// Returns the pool directory of `name`, emptied of its files for `architecture`.
  std::string clear_pool_directory(const std::string& name, const std::string& architecture) const;
  std::string run_gpg(const Strings& arguments) const;

  std::map<std::string, Table> paragraphs_;  ///< By index path, then by package name.
  ScopedVariable cache_{"SHIP_CACHE", directory.path() / "cache é"};
  ScopedVariable mirror_url_{"SHIP_MIRROR", server.get_url() + "/debian/"};
  ScopedVariable snapshot_url_{"SHIP_SNAPSHOT_URL", ""};
  ScopedVariable keyring_{"SHIP_KEYRING", directory.path() / "archive.gpg"};
  ScopedVariable strict_{"SHIP_LOCKED_ONLY", std::nullopt};
  ScopedVariable no_proxy_{"no_proxy", "127.0.0.1"};
};

}  // namespace ship
