#include "fetch/debian_index.hpp"

#include <algorithm>
#include <chrono>
#include <ctime>
#include <map>
#include <mutex>
#include <print>

#include "base/error.hpp"
#include "fetch/control.hpp"
#include "fetch/extract.hpp"
#include "fetch/mirror.hpp"
#include "fetch/signature.hpp"
#include "fetch/transfer.hpp"

namespace ship {
namespace {

fs::path download_index_file(const DownloadRequest& request, const fs::path& directory) {
  DownloadProgress progress(request.name, request.size);
  const fs::path file = directory / fs::path(request.name).filename();
  if (const TransferResult result = transfer_file(request, file, progress); !result) {
    throw Error("cannot download from {}:{}\n{}", remove_credentials(get_debian_mirror()),
                result.error(), network_remedy);
  }
  return file;
}

std::chrono::sys_seconds parse_release_time(std::string_view text, const std::string& url) {
  std::tm time{};
  if (strptime(std::string(text).c_str(), "%a, %d %b %Y %H:%M:%S", &time) == nullptr) {
    throw Error("{}: malformed date \"{}\"; name another mirror with --mirror", url, text);
  }
  return std::chrono::sys_seconds(std::chrono::seconds(timegm(&time)));
}

/// A valid signature does not show that the file is the requested one, or that it is current.
void validate_release(const std::string& release, const std::string& suite,
                      const std::string& url) {
  const std::string_view codename = get_control_field(release, "Codename");
  if (codename != suite && get_control_field(release, "Suite") != suite) {
    throw Error("{} describes the suite \"{}\", not \"{}\"; name another mirror with --mirror", url,
                codename, suite);
  }
  // A frozen mirror or a snapshot is usable, since no caller accepts anything older than its lock.
  const std::string_view expiry = get_control_field(release, "Valid-Until");
  if (!expiry.empty() && parse_release_time(expiry, url) < std::chrono::system_clock::now()) {
    std::println(stderr,
                 "warning: the mirror's index of {} expired on {}; newer revisions may exist",
                 printable(suite), printable(expiry));
  }
}

DownloadRequest make_index_request(const std::string& release, const std::string& suite_url,
                                   const std::string& path) {
  const auto checksums = parse_checksums(get_control_field(release, "SHA256"));
  for (const char* extension : {".xz", ".gz"}) {
    const auto file = std::ranges::find(checksums, path + extension, &FileChecksum::name);
    if (file != checksums.end()) {
      // The second URL still has this version while the mirror is being synchronized.
      return {file->name,
              file->sha256,
              file->size,
              {std::format("{}/{}", suite_url, file->name),
               std::format("{}/{}/by-hash/SHA256/{}", suite_url,
                           fs::path(path).parent_path().string(), file->sha256)}};
    }
  }
  throw Error("{}/InRelease does not list {}; check the architecture's name",
              remove_credentials(suite_url), path);
}

}  // namespace

std::shared_ptr<const DebianIndex> DebianIndex::download(const std::string& suite,
                                                         const std::string& architecture) {
  const ScratchFolder temporary;
  const std::string suite_url = std::format("{}/dists/{}", get_debian_mirror(), suite);
  const std::string url = remove_credentials(suite_url) + "/InRelease";
  const std::string release = read_signed_text(
      download_index_file({suite + "/InRelease", "", 0, {suite_url + "/InRelease"}},
                          temporary.path()),
      url);
  validate_release(release, suite, url);
  const DownloadRequest request = make_index_request(
      release, suite_url,
      architecture == "source" ? "main/source/Sources"
                               : std::format("main/binary-{}/Packages", architecture));

  static std::mutex mutex;
  static std::map<std::string, std::shared_ptr<const DebianIndex>> indexes;
  const std::scoped_lock lock(mutex);
  auto& index = indexes[release + request.name];
  if (!index) {
    // The snapshot archive imports an index within six hours, before Debian publishes the next.
    const auto archived_time =
        parse_release_time(get_control_field(release, "Date"), url) + std::chrono::hours(6);
    index = std::make_shared<const DebianIndex>(
        read_compressed_file(download_index_file(request, temporary.path())),
        std::format("{:%Y%m%dT%H%M%SZ}", archived_time));
  }
  return index;
}

DebianIndex::DebianIndex(std::string text, std::string lock_date)
    : text_(std::move(text)), lock_date_(std::move(lock_date)) {
  for (const auto paragraph : split_paragraphs(text_)) {
    const std::string_view name = get_control_field(paragraph, "Package");
    paragraphs_[name].push_back(paragraph);
    for (const auto& relation : split(get_control_field(paragraph, "Provides"), ",")) {
      providers_[get_relation_name(relation)].emplace_back(name);
    }
  }
}

std::string_view DebianIndex::find_package(std::string_view name,
                                           std::string_view preferred_version) const {
  const auto found = paragraphs_.find(name);
  if (found == paragraphs_.end()) {
    return {};
  }
  const auto get_version = [](std::string_view text) { return get_control_field(text, "Version"); };
  const auto preferred = std::ranges::find(found->second, preferred_version, get_version);
  return preferred != found->second.end()
             ? *preferred
             : std::ranges::max(
                   found->second,
                   [](auto left, auto right) {
                     return std::is_lt(compare_debian_versions(left, right));
                   },
                   get_version);
}

Strings DebianIndex::find_providers(const std::string& name) const {
  const auto found = providers_.find(name);
  return found == providers_.end() ? Strings{} : found->second;
}

LockedPackage parse_index_paragraph(std::string_view paragraph) {
  const auto get = [&](std::string_view name) {
    return std::string(get_control_field(paragraph, name));
  };
  for (const auto& file : parse_checksums(get("Checksums-Sha256"))) {
    if (file.name.ends_with(".dsc")) {
      return {get("Package"), get("Version"), get("Directory") + "/" + file.name, file.size,
              file.sha256};
    }
  }
  if (get("SHA256").empty()) {
    throw Error("Debian's index has no SHA-256 for {}; name another mirror with --mirror",
                get("Package"));
  }
  return {get("Package"), get("Version"), get("Filename"), parse_file_size(get("Size")),
          get("SHA256")};
}

std::string get_relation_name(std::string_view relation) {
  relation = trim(relation);
  return std::string(relation.substr(0, relation.find_first_of(" (:[")));
}

}  // namespace ship
