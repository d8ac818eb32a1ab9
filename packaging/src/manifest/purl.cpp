#include "manifest/purl.hpp"

#include <algorithm>
#include <cctype>
#include <format>

#include "base/text.hpp"

namespace ship {

std::string percent_encode(std::string_view text, std::string_view kept_characters) {
  std::string result;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    const bool is_kept = std::isalnum(byte) != 0 || std::string_view("-._~").contains(character) ||
                         kept_characters.contains(character);
    result += is_kept ? std::string(1, character) : std::format("%{:02X}", byte);
  }
  return result;
}

std::string get_public_url(std::string_view url) {
  const std::size_t colon = url.find(':');
  if (colon == std::string_view::npos || url.substr(0, colon).contains('/')) {
    return "";
  }
  if (!url.substr(colon).starts_with("://")) {  // Git's short form: user@host:path.
    return get_public_url(std::format("ssh://{}/{}", url.substr(0, colon), url.substr(colon + 1)));
  }
  const std::string scheme = lower_case(url.substr(0, colon));
  url.remove_prefix(colon + 3);
  url = url.substr(0, url.find_first_of("?#"));
  // The last @, since a password may hold an unescaped slash.
  const std::size_t at_sign = url.rfind('@');
  if (at_sign != std::string_view::npos) {
    if (url.substr(0, at_sign).contains('/')) {
      return "";
    }
    url.remove_prefix(at_sign + 1);
  }
  const std::string host = lower_case(url.substr(0, url.find_first_of(":/")));
  const bool is_local = scheme == "file" || !host.contains('.') || host.starts_with("127.") ||
                        host.ends_with(".localhost");
  return is_local ? "" : std::format("{}://{}", scheme, url);
}

std::string format_generic_purl(std::string_view name, std::string_view version) {
  return std::format("pkg:generic/{}{}{}", percent_encode(name), version.empty() ? "" : "@",
                     percent_encode(version));
}

}  // namespace ship
