#include "archive/entries.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>

#include <algorithm>
#include <fstream>
#include <memory>

#include "archive/utf8_locale.hpp"
#include "base/error.hpp"

namespace ship {
namespace {

constexpr unsigned piece_size = 128 * 1024;

bool begins_with(const fs::path& file, std::string_view magic) {
  return MappedFile(file).bytes().starts_with(magic);
}

std::string tidy(std::string_view path) {
  Strings parts = split(path, "/");
  std::erase(parts, ".");
  return (path.starts_with('/') ? "/" : "") + join(parts, "/");
}

class ArchiveReader {
 public:
  ArchiveReader(const fs::path& file, const ArchiveLimits& limits) : file_(file), limits_(limits) {
    archive_read_support_format_tar(reader_.get());
    // Only through the directory at its end, so that a zip that is cut short is refused at once.
    archive_read_support_format_zip_seekable(reader_.get());
    if (begins_with(file, "\x1f\x8b")) {
      // libarchive's own gzip filter does not check the CRC.
      gzip_.reset(gzopen(file.c_str(), "rbe"));
      gzbuffer(gzip_.get(), piece_size);
      check(archive_read_open(reader_.get(), this, nullptr, inflate_more, nullptr));
    } else {
      archive_read_support_filter_bzip2(reader_.get());
      archive_read_support_filter_xz(reader_.get());
      archive_read_support_filter_zstd(reader_.get());
      check(archive_read_open_filename(reader_.get(), file.c_str(), piece_size));
    }
  }

  void visit_all(const EntryVisitor& visit) {
    const NextPiece next = [this] { return next_piece(); };
    std::uint64_t count = 0;
    archive_entry* header = nullptr;
    for (int status; (status = archive_read_next_header(reader_.get(), &header)) != ARCHIVE_EOF;) {
      // A warning is about a name's encoding, and leaves the name as it was stored.
      check(status == ARCHIVE_WARN ? ARCHIVE_OK : status);
      refuse_above(++count, limits_.entries, "entries");
      refuse_above(bytes_ + static_cast<std::uint64_t>(archive_entry_size(header)), limits_.bytes,
                   "bytes unpacked");
      const Entry entry = entry_from(header);
      refuse_above(std::max(entry.path.size(), entry.link.size()), limits_.name_bytes,
                   "bytes in a name");
      at_end_of_file_ = entry.kind != Entry::Kind::file;
      if (!entry.path.empty()) {
        visit(entry, next);
      }
      while (!next_piece().empty()) {  // Skipping would not check the rest.
      }
    }
    read_to_gzip_checksum();
  }

 private:
  static la_ssize_t inflate_more(archive* reader, void* self_pointer, const void** piece) {
    auto& self = *static_cast<ArchiveReader*>(self_pointer);
    *piece = self.inflated_.data();
    const int size = gzread(self.gzip_.get(), self.inflated_.data(), piece_size);
    int status = Z_OK;
    gzerror(self.gzip_.get(), &status);
    if (size < 0 || status != Z_OK) {
      archive_set_error(reader, EILSEQ, "%s",
                        status == Z_BUF_ERROR ? "it ends early" : "its gzip data is corrupt");
      return ARCHIVE_FATAL;
    }
    return size;
  }

  void read_to_gzip_checksum() {
    constexpr std::uint64_t most_padding = 16 << 20;
    const void* piece = nullptr;
    for (std::uint64_t padding = 0; gzip_ && gzeof(gzip_.get()) == 0; padding += piece_size) {
      refuse_above(padding, most_padding, "bytes after the last entry");
      check(inflate_more(reader_.get(), this, &piece));
    }
  }

  void check(la_ssize_t status) const {
    if (status < 0) {
      const char* cause = archive_error_string(reader_.get());
      throw Error("{} is damaged, cut short or not an archive ({}): make or download it again",
                  file_.string(), cause == nullptr ? "no cause given" : trim(cause));
    }
  }

  void refuse_above(std::uint64_t amount, std::uint64_t limit, std::string_view what) const {
    if (amount > limit) {
      throw Error("{} is past the limit of {} {}", file_.string(), with_commas(limit), what);
    }
  }

  Entry entry_from(archive_entry* header) const {
    const char* path = archive_entry_pathname(header);
    if (path == nullptr) {
      throw Error("{} has a name that is not valid UTF-8: rename that file", file_.string());
    }
    Entry entry{.path = tidy(path), .executable = (archive_entry_perm(header) & S_IXUSR) != 0};
    const auto type = archive_entry_filetype(header);
    if (const char* original = archive_entry_hardlink(header)) {
      entry.kind = Entry::Kind::hard_link;
      entry.link = tidy(original);
    } else if (const char* link = archive_entry_symlink(header); link && type == AE_IFLNK) {
      entry.kind = Entry::Kind::symbolic_link;
      entry.link = link;
    } else if (type != AE_IFREG) {
      entry.kind = type == AE_IFDIR ? Entry::Kind::folder : Entry::Kind::special;
    }
    return entry;
  }

  std::string_view next_piece() {
    if (at_end_of_file_) {
      return {};
    }
    const la_ssize_t size = archive_read_data(reader_.get(), piece_.data(), piece_.size());
    check(size);
    at_end_of_file_ = size == 0;
    bytes_ += static_cast<std::uint64_t>(size);
    refuse_above(bytes_, limits_.bytes, "bytes unpacked");
    return {piece_.data(), static_cast<std::size_t>(size)};
  }

  Utf8Locale locale_;
  fs::path file_;
  ArchiveLimits limits_;
  std::string inflated_ = std::string(piece_size, '\0');
  std::string piece_ = std::string(piece_size, '\0');
  std::unique_ptr<gzFile_s, int (*)(gzFile)> gzip_{nullptr, gzclose};
  std::unique_ptr<archive, int (*)(archive*)> reader_{archive_read_new(), archive_read_free};
  std::uint64_t bytes_ = 0;
  bool at_end_of_file_ = true;
};

bool is_absolute(std::string_view path) { return path.starts_with('/') || path.starts_with('\\'); }

// Windows takes a backslash as a separator too.
Strings parts_of(std::string_view path) {
  Strings parts = split(path, "/\\");
  std::erase(parts, ".");
  return parts;
}

bool leads_out(std::string_view path) {
  return is_absolute(path) || std::ranges::contains(parts_of(path), "..");
}

}  // namespace

void visit_archive(const fs::path& archive, const EntryVisitor& visit,
                   const ArchiveLimits& limits) {
  ArchiveReader(archive, limits).visit_all(visit);
}

void visit_folder(const fs::path& folder, const EntryVisitor& visit) {
  const std::size_t prefix = (folder / "").native().size();
  Strings paths;
  for (const auto& found : fs::recursive_directory_iterator(folder)) {
    paths.push_back(found.path().native().substr(prefix));
  }
  std::ranges::sort(paths);
  std::string piece(piece_size, '\0');
  for (const std::string& path : paths) {
    const fs::path file = folder / path;
    const auto status = fs::symlink_status(file);
    Entry entry{.path = path,
                .executable = (status.permissions() & fs::perms::owner_exec) != fs::perms::none};
    std::ifstream stream;
    if (fs::is_symlink(status)) {
      entry.kind = Entry::Kind::symbolic_link;
      entry.link = fs::read_symlink(file).string();
    } else if (fs::is_regular_file(status)) {
      stream.open(file, std::ios::binary);
    } else {
      entry.kind = fs::is_directory(status) ? Entry::Kind::folder : Entry::Kind::special;
    }
    visit(entry, [&] {
      stream.read(piece.data(), piece_size);
      if (entry.kind == Entry::Kind::file && (!stream.is_open() || stream.bad())) {
        throw Error("{}: cannot read it", file.string());
      }
      return std::string_view(piece.data(), static_cast<std::size_t>(stream.gcount()));
    });
  }
}

bool is_zip(const fs::path& archive) { return begins_with(archive, "PK"); }

bool escapes(const Entry& entry) {
  if (leads_out(entry.path)) {
    return true;
  }
  if (entry.kind != Entry::Kind::symbolic_link) {
    return leads_out(entry.link);
  }
  // ".." is safe only at the start: after a name, which may be another link, it could go anywhere.
  const Strings parts = parts_of(entry.link);
  const auto first_name =
      std::ranges::find_if(parts, [](const auto& part) { return part != ".."; });
  return is_absolute(entry.link) || std::find(first_name, parts.end(), "..") != parts.end() ||
         first_name - parts.begin() > std::ranges::count(entry.path, '/');
}

std::string name_of(const fs::path& path) {
  return (fs::absolute(path) / "").lexically_normal().parent_path().filename().string();
}

std::string_view top_of(std::string_view path) { return path.substr(0, path.find('/')); }

}  // namespace ship
