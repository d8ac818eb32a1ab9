#include "fetch/debian_source.hpp"

#include <algorithm>
#include <ranges>

#include "base/error.hpp"
#include "base/process.hpp"
#include "fetch/control.hpp"
#include "fetch/extract.hpp"
#include "fetch/mirror.hpp"
#include "fetch/parallel.hpp"
#include "fetch/tools.hpp"
#include "fetch/transfer.hpp"

namespace ship {
namespace {

/// A maintainer may have changed the entry's version or package, and left its pin.
bool has_matching_pin(const Source& source) {
  const std::string stem = std::format("{}_{}", source.location, remove_epoch(source.version));
  const std::string name = fs::path(source.pin.pool_path).filename();
  return source.kind == Source::Kind::debian_source ? name == stem + ".dsc"
                                                    : name.starts_with(stem + "_");
}

/// Downloads `files`, which are in the pool directory of `pin`, into `directory`.
TransferResult transfer_pool_files(const std::string& title, const Source::Pin& pin,
                                   const std::vector<FileChecksum>& files,
                                   const fs::path& directory) {
  DownloadProgress progress(
      title, std::ranges::fold_left(files | std::views::transform(&FileChecksum::size),
                                    std::uint64_t{0}, std::plus{}));
  std::vector<TransferResult> results(files.size());
  run_indexed_tasks(files.size(), connection_count, [&](std::size_t index) {
    const FileChecksum& file = files[index];
    if (file.name.contains('/')) {
      throw Error("{}: malformed file name \"{}\"", pin.pool_path, file.name);
    }
    const std::string path = fs::path(pin.pool_path).replace_filename(file.name);
    results[index] =
        transfer_file({file.name, file.sha256, file.size, get_pool_urls(path, pin.date)},
                      directory / file.name, progress);
  });
  const auto failure = std::ranges::find(results, false, &TransferResult::has_value);
  return failure == results.end() ? TransferResult{} : *failure;
}

/// Downloads the pinned file and, if that is a .dsc, the files that it lists with their hashes.
TransferResult download_pinned_files(const Source& source, const Source::Pin& pin,
                                     const fs::path& partial_directory,
                                     const fs::path& output_directory) {
  std::vector<FileChecksum> files{{pin.sha256, 0, fs::path(pin.pool_path).filename()}};
  TransferResult result = transfer_pool_files(source.name, pin, files, partial_directory);
  if (result && source.kind == Source::Kind::debian_source) {
    files.append_range(parse_checksums(
        get_control_field(read_file(partial_directory / files[0].name), "Checksums-Sha256")));
    result = transfer_pool_files(source.name, pin, files, partial_directory);
  }
  if (result) {
    for (const auto& file : files) {
      fs::rename(partial_directory / file.name, output_directory / file.name);
    }
  }
  return result;
}

/// Extracts `tarball` as `destination`, without its top directory if it has exactly one.
void extract_as_directory(const fs::path& tarball, const fs::path& destination,
                          const fs::path& work_directory) {
  extract_tarball(tarball, work_directory / "tarball");
  remove_tree(destination);
  fs::rename(find_content_root(work_directory / "tarball"), destination);
  remove_tree(work_directory / "tarball");
}

/// With the options that dpkg-source uses: no fuzz, and a file that becomes empty is removed.
void apply_debian_patch(const fs::path& patch, const fs::path& tree) {
  const Outcome result =
      capture({{get_tool_path("patch"), "-p1", "--batch", "--forward", "--fuzz=0",
                "--remove-empty-files", "--no-backup-if-mismatch", "-i", patch},
               tree,
               Environment{}});
  if (result.status != 0) {
    throw Error("Debian's patch {} does not apply:\n{}Lock another revision of this package.",
                patch.filename().string(), result.output + result.errors);
  }
}

void apply_quilt_series(const fs::path& tree) {
  const fs::path directory = tree / "debian/patches";
  const fs::path series =
      directory / (fs::exists(directory / "debian.series") ? "debian.series" : "series");
  for (const auto& line : split(fs::exists(series) ? read_file(series) : "", "\r\n")) {
    if (const Strings words = split(line, " \t"); !words.empty() && !words[0].starts_with('#')) {
      apply_debian_patch(directory / words[0], tree);
    }
  }
}

}  // namespace

std::shared_ptr<const DebianIndex> download_source_index(Source::Kind kind) {
  return DebianIndex::download(std::string(source_suite),
                               kind == Source::Kind::debian_source ? "source" : "amd64");
}

std::string download_debian_source(const Source& source, const fs::path& partial_directory,
                                   const fs::path& output_directory) {
  const auto make_error = [&](const std::string& failures, std::string_view remedy) {
    return Error("{}: cannot download {} {}:{}\n{}", source.locked_at, source.name, source.version,
                 failures, remedy);
  };
  std::string failures;
  if (has_matching_pin(source)) {
    const auto result =
        download_pinned_files(source, source.pin, partial_directory, output_directory);
    if (result) {
      return source.version;
    }
    failures = result.error();
  }

  std::shared_ptr<const DebianIndex> index;
  try {
    index = download_source_index(source.kind);
  } catch (const UsageError&) {
    throw;
  } catch (const Error& error) {
    throw make_error(failures, error.what());
  }
  const std::string_view paragraph = index->find_package(source.location, source.version);
  if (paragraph.empty()) {
    throw Error("{}: Debian {} has no package \"{}\"; correct its lock entry", source.locked_at,
                source_suite, source.location);
  }
  const LockedPackage current = parse_index_paragraph(paragraph);
  if (current.version == source.version && !failures.empty()) {
    throw make_error(failures, network_remedy);
  }
  if (std::is_lt(compare_debian_versions(current.version, source.version)) ||
      get_upstream_version(current.version) != get_upstream_version(source.version)) {
    throw Error(
        "{}: {} is locked at {}, but Debian has {}; run `ship update`, or change the mirror",
        source.locked_at, source.name, source.version, current.version);
  }
  const auto result =
      download_pinned_files(source, {current.pool_path, current.sha256, index->get_lock_date()},
                            partial_directory, output_directory);
  if (!result) {
    throw make_error(result.error(), network_remedy);
  }
  return current.version;
}

bool is_main_tarball(const std::string& file_name) {
  return file_name.contains(".tar.") &&
         !matches_any(file_name, {"*.asc", "*.orig-*.tar.*", "*.debian.tar.*"});
}

void extract_debian_source(const std::vector<fs::path>& files, const fs::path& output_directory,
                           const fs::path& work_directory) {
  const auto select_files = [&](const char* pattern) {
    return files | std::views::filter([pattern](const fs::path& file) {
             return file.extension() != ".asc" && matches_any(file.filename(), {pattern});
           });
  };
  const auto main_tarball = std::ranges::find_if(
      files, [](const fs::path& file) { return is_main_tarball(file.filename()); });
  if (main_tarball == files.end()) {
    throw Error("{}: unsupported source format; expected 1.0, 3.0 (native) or 3.0 (quilt)",
                files.at(0).filename().string());
  }
  extract_as_directory(*main_tarball, output_directory, work_directory);
  for (const fs::path& tarball : select_files("*.orig-[a-zA-Z0-9]*.tar.*")) {
    // NAME_VERSION.orig-COMPONENT.tar.xz
    const std::string suffix = tarball.stem().stem().extension();
    extract_as_directory(tarball, output_directory / suffix.substr(suffix.find('-') + 1),
                         work_directory);
  }
  for (const fs::path& diff : select_files("*.diff.gz")) {
    write_file(work_directory / diff.stem(), read_compressed_file(diff));
    apply_debian_patch(work_directory / diff.stem(), output_directory);
  }
  for (const fs::path& tarball : select_files("*.debian.tar.*")) {
    remove_tree(output_directory / "debian");
    extract_tarball(tarball, output_directory);
    apply_quilt_series(output_directory);
  }
}

}  // namespace ship
