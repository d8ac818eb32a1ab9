#include "prove/centos.hpp"

#include <cstdlib>
#include <format>

#include "archive/archive.hpp"
#include "base/error.hpp"
#include "fetch/download.hpp"
#include "fetch/extract.hpp"
#include "prove/layer.hpp"

namespace ship {
namespace {

constexpr std::string_view centos_package = "sysroot_linux-64-2.17-h0157908_18";
constexpr std::string_view centos_sha256 =
    "69ab5804bdd2e8e493d5709eebff382a72fab3e9af6adf93a237ccf8f7dbd624";

}  // namespace

std::optional<std::string> find_conda_forge_url() {
  if (std::getenv("SHIP_CONDA_CHANNEL") != nullptr) {
    return environment_value("SHIP_CONDA_CHANNEL");
  }
  for (const char* query :
       {"micromamba config list --all channel_alias", "mamba config list --all channel_alias",
        "conda config --show channel_alias"}) {
    const Strings arguments = split(query, " ");
    if (!find_program(arguments[0])) {
      continue;
    }
    const Strings words = split(capture({arguments}).output, " \n");
    if (words.size() >= 2 && words[0] == "channel_alias:") {
      return words[1] + (words[1].ends_with('/') ? "" : "/") + "conda-forge";
    }
  }
  return std::nullopt;
}

fs::path ensure_centos_layer() {
  const CacheEntry entry("systems", "centos7-amd64", centos_sha256);
  ensure_entry_once(entry, [](const fs::path& out, const fs::path& work) {
    const std::string name = std::format("{}.conda", centos_package);
    const auto channel = find_conda_forge_url();
    const fs::path package =
        download_file({.name = name,
                       .sha256 = std::string(centos_sha256),
                       .urls = channel ? Strings{*channel + "/noarch/" + name} : Strings{}});
    // A .conda file is a zip that contains pkg-NAME.tar.zst.
    fs::copy_file(package, work / "package.zip");
    extract_tarball(unpack_archive(work / "package.zip", work / "zip") /
                        std::format("pkg-{}.tar.zst", centos_package),
                    work / "tar");
    // The other files are for linking, or are a 100 MB locale archive.
    fs::create_directory(out / "lib64");
    for (const auto& file :
         fs::directory_iterator(work / "tar/x86_64-conda-linux-gnu/sysroot/lib64")) {
      if (matches_any(file.path().filename(), {"*.so", "*.so.*", "gconv"})) {
        fs::rename(file, out / "lib64" / file.path().filename());
      }
    }
  });
  return entry.path();
}

}  // namespace ship
