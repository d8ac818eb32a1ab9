#include "fetch/signature.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/process.hpp"
#include "fetch/package_set.hpp"

namespace ship {
namespace {

constexpr const char* keyring_path = "usr/share/keyrings/debian-archive-keyring.gpg";

/// The host's file if it has one, else that of a locked set. The host's comes first because an
/// index is needed just when locked revisions have left the mirror.
fs::path get_host_or_locked_file(const fs::path& host_file, std::string_view set_name,
                                 std::string_view package_name, const fs::path& path_in_set,
                                 const fs::path& directory) {
  if (fs::exists(host_file)) {
    return host_file;
  }
  try {
    PackageSet(set_name).extract(directory);
  } catch (const Error& error) {
    throw Error("{}\nDebian's index cannot be verified without {}; install it on this host.",
                error.what(), package_name);
  }
  return directory / path_in_set;
}

}  // namespace

std::string read_signed_text(const fs::path& file, const std::string& url) {
  const ScratchFolder temporary;
  const fs::path verifier =
      get_host_or_locked_file(find_program("gpgv").value_or(""), "tools-gpgv", "gpgv",
                              "usr/bin/gpgv-static", temporary.path());
  const auto configured_keyring = environment_value("SHIP_KEYRING");
  const fs::path keyring =
      configured_keyring
          ? fs::absolute(*configured_keyring)
          : get_host_or_locked_file(fs::path("/") / keyring_path, "tools-keyring",
                                    "debian-archive-keyring", keyring_path, temporary.path());
  const fs::path text_file = temporary.path() / "signed-text";
  const Outcome result =
      capture({{verifier, "--homedir", temporary.path(), "--status-fd", "1", "--weak-digest",
                "SHA1", "--keyring", keyring, "--output", text_file, file}});
  // Debian signs with several keys, and gpgv exits with 2 if any of them is unknown.
  const auto count_status = [&](std::string_view keyword) {
    return std::ranges::count_if(split(result.output, "\n"), [&](const std::string& line) {
      return line.starts_with(std::format("[GNUPG:] {} ", keyword));
    });
  };
  if (count_status("GOODSIG") == 0 || count_status("BADSIG") > 0 ||
      count_status("PLAINTEXT") != 1) {
    throw Error(
        "{} has no valid signature by a key in {}:\n{}\nName another mirror with --mirror, or its "
        "keyring with SHIP_KEYRING.",
        url, keyring.string(), trim(result.errors));
  }
  return read_file(text_file);
}

}  // namespace ship
