#include "fetch/extract.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <fstream>
#include <memory>
#include <ranges>

#include "base/error.hpp"
#include "fetch/parallel.hpp"

namespace ship {
namespace {

class ArchiveReader {
 public:
  /// `enable_format` is one of libarchive's archive_read_support_format functions.
  ArchiveReader(fs::path file, std::string_view bytes, int (*enable_format)(archive*))
      : file_(std::move(file)), handle_(archive_read_new(), archive_read_free) {
    for (const auto enable : {enable_format, archive_read_support_filter_gzip,
                              archive_read_support_filter_bzip2, archive_read_support_filter_xz,
                              archive_read_support_filter_lzma, archive_read_support_filter_zstd}) {
      check_status(enable(handle_.get()));
    }
    check_status(archive_read_open_memory(handle_.get(), bytes.data(), bytes.size()));
  }

  /// Null at the end of the archive.
  archive_entry* read_header() {
    archive_entry* entry = nullptr;
    return check_status(archive_read_next_header(handle_.get(), &entry)) == ARCHIVE_EOF ? nullptr
                                                                                        : entry;
  }

  /// Empty at the end of the entry. Valid until the next call.
  std::string_view read_block() {
    const la_ssize_t size = archive_read_data(handle_.get(), buffer_.data(), buffer_.size());
    check_status(size < 0 ? ARCHIVE_FATAL : ARCHIVE_OK);
    return {buffer_.data(), static_cast<std::size_t>(size)};
  }

  std::string read_content() {
    std::string content;
    for (auto block = read_block(); !block.empty(); block = read_block()) {
      content += block;
    }
    return content;
  }

  const fs::path& get_file() const { return file_; }

 private:
  /// A name that the locale cannot represent gives a warning, and is kept as bytes.
  int check_status(int status) const {
    if (status < ARCHIVE_WARN || status == ARCHIVE_RETRY) {
      const char* cause = archive_error_string(handle_.get());
      throw Error("{}: malformed archive: {}", file_.string(), cause != nullptr ? cause : "");
    }
    return status;
  }

  fs::path file_;
  std::unique_ptr<archive, int (*)(archive*)> handle_;
  std::vector<char> buffer_ = std::vector<char>(256 << 10);
};

struct DeferredLink {
  std::string path;
  std::string target;
  bool is_hard_link = false;
};

std::string normalize_entry_path(const ArchiveReader& reader, const char* name) {
  Strings components = split(name != nullptr ? name : "..", "/");
  std::erase(components, ".");
  if (std::ranges::contains(components, "..")) {
    throw Error("{}: the entry \"{}\" is outside the archive's root", reader.get_file().string(),
                join(components, "/"));
  }
  return join(components, "/");
}

/// Creates the parent directories of `root`/`path`, and returns that path.
fs::path prepare_output_path(const fs::path& root, const std::string& path) {
  const fs::path parent = fs::weakly_canonical((root / path).parent_path());
  if (!(parent / "").native().starts_with((root / "").native())) {
    throw Error("cannot extract {}: a symlink leads from it to {}, outside {}", path,
                parent.string(), root.string());
  }
  fs::create_directories(parent);
  return parent / fs::path(path).filename();
}

void write_regular_file(ArchiveReader& reader, archive_entry* entry, const fs::path& file) {
  // The rename replaces a symlink, and keeps two packages with one path from mixing their bytes.
  const fs::path temporary = file.parent_path() / std::format(".ship-partial-{}", gettid());
  std::ofstream stream(temporary, std::ios::binary);
  for (auto block = reader.read_block(); stream && !block.empty(); block = reader.read_block()) {
    stream << block;
  }
  stream.close();
  if (!stream) {
    throw Error("{}: cannot write it: {}", file.string(), std::strerror(errno));
  }
  fs::permissions(temporary, fs::perms{(archive_entry_perm(entry) & 0100U) != 0 ? 0755U : 0644U});
  fs::last_write_time(temporary, std::chrono::file_clock::from_sys(std::chrono::sys_seconds(
                                     std::chrono::seconds(archive_entry_mtime(entry)))));
  fs::rename(temporary, file);
}

/// Writes the files and directories. The links are returned, since their targets may come later.
std::vector<DeferredLink> extract_tar_entries(const fs::path& file, std::string_view bytes,
                                              const fs::path& root, const PathMapper& map_path) {
  ArchiveReader reader(file, bytes, archive_read_support_format_tar);
  std::vector<DeferredLink> links;
  while (archive_entry* entry = reader.read_header()) {
    const std::string path = map_path(normalize_entry_path(reader, archive_entry_pathname(entry)));
    if (path.empty()) {
      continue;
    }
    if (const char* original = archive_entry_hardlink(entry)) {
      const std::string target = map_path(normalize_entry_path(reader, original));
      if (target.empty()) {
        throw Error("{}: {} is a hard link to the excluded {}; exclude both or neither",
                    file.string(), path, original);
      }
      links.push_back({path, target, true});
    } else if (const char* target = archive_entry_symlink(entry)) {
      links.push_back({path, target});
    } else if (archive_entry_filetype(entry) == AE_IFDIR) {
      fs::create_directories(prepare_output_path(root, path));
    } else if (archive_entry_filetype(entry) == AE_IFREG) {
      write_regular_file(reader, entry, prepare_output_path(root, path));
    }
  }
  return links;
}

void create_link(const fs::path& root, const DeferredLink& link) {
  const fs::path file = prepare_output_path(root, link.path);
  if (link.is_hard_link && link.path == link.target) {
    return;
  }
  // As in dpkg, a directory that another package has filled is not replaced.
  if (fs::is_directory(fs::symlink_status(file)) && !fs::is_empty(file)) {
    return;
  }
  fs::remove(file);
  if (link.is_hard_link) {
    fs::create_hard_link(prepare_output_path(root, link.target), file);
  } else {
    fs::create_symlink(link.target, file);
  }
}

/// The .deb's data.tar member, still compressed.
std::string read_package_data(const fs::path& package) {
  const MappedFile file(package);
  ArchiveReader reader(package, file.bytes(), archive_read_support_format_ar);
  while (archive_entry* entry = reader.read_header()) {
    if (std::string_view(archive_entry_pathname(entry)).starts_with("data.tar")) {
      return reader.read_content();
    }
  }
  throw Error("{}: malformed Debian package: it has no data.tar member", package.string());
}

/// Makes the target relative. Normalizing it as an absolute path drops any ".." above the root.
void localize_symlink(const fs::path& root, DeferredLink& link) {
  const fs::path directory =
      ("/" / prepare_output_path(root, link.path).lexically_relative(root)).parent_path();
  link.target = (directory / link.target).lexically_normal().lexically_relative(directory);
}

fs::path create_canonical_directory(const fs::path& directory) {
  fs::create_directories(directory);
  return fs::canonical(directory);
}

}  // namespace

void extract_debian_packages(const std::vector<fs::path>& packages, const fs::path& root,
                             const PathMapper& map_path) {
  const fs::path canonical_root = create_canonical_directory(root);
  std::vector<std::vector<DeferredLink>> links(packages.size());
  run_indexed_tasks(packages.size(), get_core_count(), [&](std::size_t index) {
    links[index] = extract_tar_entries(packages[index], read_package_data(packages[index]),
                                       canonical_root, map_path);
  });
  for (DeferredLink& link : links | std::views::join) {
    if (!link.is_hard_link) {
      localize_symlink(canonical_root, link);
      // With a merged /usr, a compatibility link such as /bin/x -> /usr/bin/x is its own target.
      const fs::path file = canonical_root / link.path;
      std::error_code unresolved;
      if (fs::equivalent(file, file.parent_path() / link.target, unresolved)) {
        continue;
      }
    }
    create_link(canonical_root, link);
  }
}

void extract_tarball(const fs::path& tarball, const fs::path& root) {
  const fs::path canonical_root = create_canonical_directory(root);
  for (const DeferredLink& link :
       extract_tar_entries(tarball, MappedFile(tarball).bytes(), canonical_root, std::identity{})) {
    create_link(canonical_root, link);
  }
}

fs::path find_content_root(const fs::path& directory) {
  const std::vector<fs::path> entries(fs::directory_iterator(directory), {});
  return entries.size() == 1 && fs::is_directory(fs::symlink_status(entries[0])) ? entries[0]
                                                                                 : directory;
}

std::string read_compressed_file(const fs::path& file) {
  const MappedFile compressed(file);
  ArchiveReader reader(file, compressed.bytes(), archive_read_support_format_raw);
  return reader.read_header() != nullptr ? reader.read_content() : "";
}

}  // namespace ship
