#include "fetch/source.hpp"

#include <algorithm>
#include <format>
#include <print>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/process.hpp"
#include "fetch/debian_source.hpp"
#include "fetch/extract.hpp"
#include "fetch/parallel.hpp"
#include "fetch/tools.hpp"
#include "fetch/transfer.hpp"

namespace ship {
namespace {

constexpr const char* wrong_hash_remedy = "If you trust what was found, put its hash in the lock.";
constexpr std::string_view version_file = ".version";

bool from_debian(const Source& source) {
  return source.kind == Source::Kind::debian_source || source.kind == Source::Kind::debian_binary;
}

std::string file_name_of(const Source& source) {
  return fs::path(source.location.substr(0, source.location.find('?'))).filename();
}

CacheEntry download_entry(const Source& source) {
  return {"downloads", source.name, source.version + source.sha256 + file_name_of(source)};
}

void download_url(const Source& source, const fs::path& file) {
  DownloadProgress progress(source.name, 0);
  const TransferResult result =
      transfer_file({file.filename(), source.sha256, 0, {source.location}}, file, progress);
  if (result) {
    return;
  }
  if (result.error().contains(wrong_hash_message)) {
    throw Error("{}: {} has the wrong SHA-256:{}\n{}", source.locked_at, source.name,
                result.error(), wrong_hash_remedy);
  }
  throw Error("{}: cannot download {}:{}\nCheck the address and the network.", source.locked_at,
              source.name, result.error());
}

/// Returns the version that it got.
std::string download(const Source& source, const fs::path& output_directory) {
  const fs::path partial_directory = download_entry(source).get_partial_directory();
  if (from_debian(source)) {
    return download_debian_source(source, partial_directory, output_directory);
  }
  const std::string name = file_name_of(source);
  if (name.empty()) {
    throw Error("{}: {} does not end in a file name", source.locked_at, source.location);
  }
  if (source.kind == Source::Kind::url) {
    download_url(source, partial_directory / name);
    fs::rename(partial_directory / name, output_directory / name);
  } else {
    write_file(output_directory / name, MappedFile(source.location).bytes());
  }
  return source.version;
}

void check_hash(const Source& source, const fs::path& folder) {
  std::string found;
  for (const auto& name : list_files(folder)) {
    const std::string hash = sha256_of_file(folder / name);
    if (hash == source.sha256) {
      return;
    }
    if (source.kind != Source::Kind::debian_source || is_main_tarball(name)) {
      found += std::format("\n  found  {}  {}", hash, name);
    }
  }
  throw Error("{}: {} has the wrong SHA-256:\n  locked {}{}\n{}", source.locked_at, source.name,
              source.sha256, found, wrong_hash_remedy);
}

bool is_archive(const std::string& name) {
  const std::string extension = lower_case(fs::path(name).extension().string());
  return name.contains(".tar") || extension == ".tgz" || extension == ".zip" || extension == ".7z";
}

void extract(const Source& source, const fs::path& out, const fs::path& work) {
  const std::vector<fs::path> files = list_downloaded_files(source);
  if (source.kind == Source::Kind::debian_source) {
    extract_debian_source(files, out, work);
  } else if (source.kind == Source::Kind::debian_binary) {
    extract_debian_packages(files, out);
  } else if (!is_archive(file_name_of(source))) {
    copy_into_place(files.at(0), out / file_name_of(source));
  } else {
    output_of({{"cmake", "-E", "tar", "xf", files.at(0)}, work});
    fs::rename(find_content_root(work), out);
  }
}

}  // namespace

void fetch(const Source& source) {
  download_entry(source).ensure([&](const fs::path& out, const fs::path&) {
    std::println("Fetching {} {}", printable(source.name), printable(source.version));
    const std::string version = download(source, out);
    // A binary package has no upstream tarball that outlives its revision.
    if (source.kind != Source::Kind::debian_binary || version == source.version) {
      check_hash(source, out);
    }
    write_file(out / version_file, version);
  });
}

void fetch_sources(const std::vector<const Source*>& sources) {
  run_indexed_tasks(sources.size(), connection_count,
                    [&](std::size_t index) { fetch(*sources[index]); });
}

std::string fetched_version(const Source& source) {
  return read_file(download_entry(source).path() / version_file);
}

std::vector<fs::path> list_downloaded_files(const Source& source) {
  const fs::path directory = download_entry(source).path();
  std::vector<fs::path> files;
  for (const auto& name : list_files(directory)) {
    if (name != version_file) {
      files.push_back(directory / name);
    }
  }
  return files;
}

std::string package_url(const Source& source) {
  const std::string version =
      replace_all(replace_all(fetched_version(source), "+", "%2B"), ":", "%3A");
  if (!from_debian(source)) {
    return std::format("pkg:generic/{}@{}", source.name, version);
  }
  return std::format("pkg:deb/debian/{}@{}?arch={}&distro={}", source.location, version,
                     source.kind == Source::Kind::debian_source ? "source" : "all", source_suite);
}

CacheEntry unpacked_entry(const Source& source) {
  std::string key = download_entry(source).content_hash();
  for (const auto& patch : source.patches) {
    key += sha256_of_file(patch);
  }
  return {"sources", source.name, key};
}

void unpack(const Source& source) {
  unpacked_entry(source).ensure([&](const fs::path& out, const fs::path& work) {
    extract(source, out, work);
    apply_patches(source.patches, out);
  });
}

void apply_patches(const std::vector<fs::path>& patches, const fs::path& tree) {
  for (const auto& patch : patches) {
    const Outcome outcome = capture(
        {{get_tool_path("patch"), "-p1", "--force", "--no-backup-if-mismatch", "-i", patch}, tree});
    if (outcome.status != 0) {
      throw Error("{} does not apply:\n{}Make it again from this source, with `git diff`.",
                  patch.string(), outcome.output + outcome.errors);
    }
  }
}

}  // namespace ship
