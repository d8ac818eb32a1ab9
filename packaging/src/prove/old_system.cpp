#include "prove/old_system.hpp"

#include <cstring>
#include <format>

#include "prove/centos.hpp"
#include "prove/host.hpp"
#include "prove/layer.hpp"

namespace ship {
namespace {

struct Release {
  std::string_view origin;
  const char* glibc;
  std::string_view layer_prefix;  ///< Empty if it is not Debian.
};

constexpr auto releases = std::to_array<Release>({
    {"CentOS 7", "2.17"},
    {"Debian 11", "2.31", "debian11"},
    {"Debian 12", "2.36", "debian12"},
    {"Debian 13", "2.41", "debian13"},
});

std::string read_glibc_version(const fs::path& root, const Target& target) {
  const fs::path debian = root / get_library_directory(target.bits);
  const MappedFile libc((fs::exists(debian) ? debian : root / "lib64") / "libc.so.6");
  constexpr std::string_view banner = "release version ";
  const auto start = libc.bytes().find(banner) + banner.size();
  return std::string(libc.bytes().substr(start, 4));
}

}  // namespace

OldSystem oldest_system(const Target& target, const std::string& floor, Furnishing furnishing) {
  std::string reason = std::format("no system is known with glibc {} or later", floor);
  const bool bare = furnishing == Furnishing::bare;
  for (const Release& release : releases) {
    const bool centos = release.layer_prefix.empty();
    if (strverscmp(release.glibc, floor.c_str()) < 0 || (centos && (target.bits == 32 || !bare))) {
      continue;
    }
    try {
      const std::string name =
          centos ? ""
                 : get_layer_name(std::format("{}{}", release.layer_prefix, bare ? "" : "-desktop"),
                                  target);
      const fs::path root = centos ? ensure_centos_layer() : ensure_layer(name);
      return {std::string(release.origin), read_glibc_version(root, target), root, name};
    } catch (const Error& error) {
      reason = error.what();  // A conda channel is optional, and mirrors drop old releases.
    }
  }
  throw CannotRun("{}", reason);
}

}  // namespace ship
