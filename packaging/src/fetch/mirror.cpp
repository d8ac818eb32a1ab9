#include "fetch/mirror.hpp"

#include <unistd.h>

#include <algorithm>
#include <ranges>

#include "base/error.hpp"
#include "base/process.hpp"
#include "fetch/control.hpp"

namespace ship {
namespace {

constexpr const char* default_mirror = "http://ftp.debian.org/debian";
constexpr const char* default_snapshot_url = "https://snapshot.debian.org/archive/debian";

std::string normalize_base_url(std::string_view description, std::string_view url) {
  if (!url.contains(":/") || url.find_first_of(" \t\r\n#") != std::string::npos) {
    throw UsageError("the {} \"{}\" is not a URL; write a space as %20", description, url);
  }
  return std::string(url.substr(0, url.find_last_not_of('/') + 1));
}

/// `file` without comment lines; empty if it is unreadable.
std::string read_apt_file(const fs::path& file) {
  std::string text;
  if (access(file.c_str(), R_OK) == 0 && fs::is_regular_file(file)) {
    for (const auto line : std::views::split(read_file(file), '\n')) {
      const std::string_view content = trim(std::string_view(line));
      if (!content.starts_with('#') && !content.starts_with("//")) {
        text.append(content.empty() ? content : std::string_view(line)).push_back('\n');
      }
    }
  }
  return text;
}

/// `file`, then the files in `file`.d in order of name.
std::vector<fs::path> list_apt_files(const fs::path& file) {
  std::error_code missing;
  std::vector<fs::path> files(fs::directory_iterator(fs::path(file) += ".d", missing), {});
  std::ranges::sort(files);
  files.insert(files.begin(), file);
  return files;
}

bool is_debian_suite(const std::string& suite) {
  return matches_any(suite, {"stable", "oldstable", "testing", "unstable", "sid", "bullseye",
                             "bookworm", "trixie", "forky", "duke"});
}

/// The URIs in `file` that serve the main component of a Debian suite.
Strings read_debian_uris(const fs::path& file) {
  Strings uris;
  const std::string text = read_apt_file(file);
  if (file.extension() == ".sources") {
    for (const auto paragraph : split_paragraphs(text)) {
      const auto get_words = [&](std::string_view name) {
        return split(get_control_field(paragraph, name), " \t\r\n");
      };
      if (get_control_field(paragraph, "Enabled") != "no" &&
          std::ranges::any_of(get_words("Suites"), is_debian_suite) &&
          std::ranges::contains(get_words("Components"), "main")) {
        uris.append_range(get_words("URIs"));
      }
    }
  } else if (file.extension() == ".list") {
    for (const auto& line : split(text, "\r\n")) {
      const Strings words = split(line, " \t");
      const auto suite = std::ranges::find_if(words, is_debian_suite);
      if (suite != words.end() && suite != words.begin() && std::ranges::contains(words, "main")) {
        uris.push_back(*std::prev(suite));
      }
    }
  }
  return uris;
}

/// Debian's cloud images name a file that lists the mirrors.
std::string resolve_mirror_list(const std::string& uri) {
  constexpr std::string_view scheme = "mirror+file:";
  if (!uri.starts_with(scheme)) {
    return uri;
  }
  const Strings words = split(read_apt_file(uri.substr(scheme.size())), " \t\r\n");
  return words.empty() ? "" : words[0];
}

}  // namespace

std::string get_debian_mirror(const fs::path& apt_directory) {
  if (const auto configured = environment_value("SHIP_MIRROR")) {
    return normalize_base_url("mirror", *configured);
  }
  Strings mirrors;
  for (const auto& file : list_apt_files(apt_directory / "sources.list")) {
    for (const auto& uri : read_debian_uris(file)) {
      const std::string url = resolve_mirror_list(uri);
      // Vendors' repositories borrow Debian's suite names. Their files are rarely named like
      // Debian's, and their URLs rarely have "debian" as the whole path.
      const bool is_system_file = matches_any(file.filename(), {"sources.list", "*debian.*"});
      if (matches_any(url, {"http://*", "https://*", "file:/*"}) &&
          (is_system_file || (matches_any(url, {"*/debian", "*/debian/"}) &&
                              !matches_any(url, {"*://*/*/debian*"})))) {
        mirrors.push_back(normalize_base_url("mirror", url));
      }
    }
  }
  std::ranges::stable_partition(mirrors, [](const auto& url) { return url.ends_with("/debian"); });
  return mirrors.empty() ? default_mirror : mirrors[0];
}

std::string get_apt_proxy(std::string_view scheme, const fs::path& apt_directory) {
  std::string proxy;
  for (const auto& file : list_apt_files(apt_directory / "apt.conf")) {
    for (const auto& line : split(read_apt_file(file), "\n")) {
      const Strings words = split(line, " \t\";");
      if (words.size() == 2 && lower_case(words[0]) == std::format("acquire::{}::proxy", scheme)) {
        proxy = words[1].contains("://") ? words[1] : "";
      }
    }
  }
  return proxy;
}

std::string remove_credentials(const std::string& url) {
  const std::size_t scheme_end = url.find("://");
  const std::size_t at = url.substr(0, url.find('/', scheme_end + 3)).rfind('@');
  return scheme_end == std::string::npos || at == std::string::npos
             ? url
             : url.substr(0, scheme_end + 3) + url.substr(at + 1);
}

Strings get_pool_urls(std::string_view pool_path, std::string_view lock_date) {
  // Some object stores read a literal plus sign as a space.
  const std::string path = replace_all(pool_path, "+", "%2B");
  Strings urls{std::format("{}/{}", get_debian_mirror(), path)};
  const char* configured = std::getenv("SHIP_SNAPSHOT_URL");
  const std::string_view snapshot_url = configured != nullptr ? configured : default_snapshot_url;
  if (!snapshot_url.empty() && !lock_date.empty()) {
    urls.push_back(std::format("{}/{}/{}", normalize_base_url("SHIP_SNAPSHOT_URL", snapshot_url),
                               lock_date, path));
  }
  return urls;
}

}  // namespace ship
