#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "base/files.hpp"

namespace ship {

struct ArchiveLimits {
  std::uint64_t bytes = std::uint64_t{8} << 30;  ///< Unpacked, in all.
  std::uint64_t entries = 200'000;
  std::uint64_t name_bytes = 1024;  ///< Of one entry's path or link target.
};

/// One thing in an archive or folder.
struct Entry {
  enum class Kind : std::uint8_t { file, folder, symbolic_link, hard_link, special };

  std::string path;  ///< With no "./" and no final slash. It may lead out: see `escapes`.
  Kind kind = Kind::file;
  bool executable = false;
  std::string link;  ///< From a symbolic link's folder; for a hard link, another entry's path.
};

/// Gives the next piece of a file, valid until the next call, and nothing at its end. All pieces
/// but the last are at least 4 KiB.
using NextPiece = std::function<std::string_view()>;
using EntryVisitor = std::function<void(const Entry&, const NextPiece&)>;

/// One pass over a zip, or a tar that is plain or compressed with gzip, bzip2, xz or zstd. Throws
/// if it is damaged or past the limits.
void visit_archive(const fs::path& archive, const EntryVisitor& visit,
                   const ArchiveLimits& limits = {});
/// The same view of a folder, in order of name, with paths relative to it.
void visit_folder(const fs::path& folder, const EntryVisitor& visit);
bool is_zip(const fs::path& archive);

/// True if the entry, or where it links to, may lie outside the folder that its path starts from.
bool escapes(const Entry& entry);
/// The last part of a path, even if that is given as "." or with a final slash.
std::string name_of(const fs::path& path);
/// The first part of a path.
std::string_view top_of(std::string_view path);

}  // namespace ship
