#pragma once

#include <string>
#include <string_view>

#include "base/files.hpp"
#include "base/text.hpp"

// Where Debian's files are downloaded from.
namespace ship {

inline constexpr const char* network_remedy =
    "Check the network, or name another Debian mirror with --mirror.";

/// SHIP_MIRROR, else the Debian mirror in apt's sources, else Debian's own server. It has no
/// trailing slash.
std::string get_debian_mirror(const fs::path& apt_directory = "/etc/apt");
/// apt's proxy for `scheme` ("http" or "https"); empty if it has none.
std::string get_apt_proxy(std::string_view scheme, const fs::path& apt_directory = "/etc/apt");

/// Keeps a password in a URL out of messages.
std::string remove_credentials(const std::string& url);

/// The URLs of a file in Debian's pool: the mirror's, then the snapshot archive's at `lock_date`
/// unless that or SHIP_SNAPSHOT_URL is empty.
Strings get_pool_urls(std::string_view pool_path, std::string_view lock_date);

}  // namespace ship
