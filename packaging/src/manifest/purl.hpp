#pragma once

#include <string>
#include <string_view>

// Package URLs, which name the components in an SBOM.
namespace ship {

/// Escapes each byte but the unreserved characters of a URL and `kept_characters`.
std::string percent_encode(std::string_view text, std::string_view kept_characters = "");

/// `url` without its user name, password, query and fragment. Empty if it names a local file or
/// this machine.
std::string get_public_url(std::string_view url);

/// `version` may be empty.
std::string format_generic_purl(std::string_view name, std::string_view version);

}  // namespace ship
