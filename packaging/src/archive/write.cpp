#include <sys/stat.h>

#include <cstring>
#include <fstream>
#include <memory>

#include "archive/archive.hpp"
#include "archive/writers.hpp"

namespace ship {
namespace {

// Level 10 packs programs 2% smaller than level 7, which is six times as fast, and still better
// than zlib's best.
int level_for(const fs::path& folder, Compression compression) {
  constexpr std::uintmax_t small_game_bytes = 64 << 20;
  if (compression == Compression::quick) {
    return 1;
  }
  std::uintmax_t size = 0;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    size += !entry.is_symlink() && entry.is_regular_file() ? entry.file_size() : 0;
  }
  return size <= small_game_bytes ? 10 : 7;
}

}  // namespace

void PackingJob::visit(const EntryVisitor& visitor) const {
  const std::string top = name_of(folder);
  visitor({.path = top, .kind = Entry::Kind::folder}, [] { return std::string_view(); });
  visit_folder(folder, [&](Entry entry, const NextPiece& next) {
    entry.path.insert(0, top + "/");
    visitor(entry, next);
  });
}

std::uintmax_t PackingJob::size_of(const Entry& entry) const {
  return entry.kind == Entry::Kind::file
             ? fs::file_size(folder / entry.path.substr(entry.path.find('/') + 1))
             : 0;
}

Error PackingJob::failure(std::string_view cause) const {
  return Error("{}: cannot write it: {}", archive.string(), cause);
}

Deflater::Output PackingJob::output_to(const fs::path& file) const {
  const auto stream = std::make_shared<std::ofstream>(file, std::ios::binary);
  return [this, stream](std::string_view bytes) {
    if (!(*stream << bytes << std::flush)) {
      throw failure(std::strerror(errno));
    }
  };
}

std::uint32_t mode_of(const Entry& entry) {
  switch (entry.kind) {
    case Entry::Kind::file:
      return S_IFREG | (entry.executable ? 0755 : 0644);
    case Entry::Kind::folder:
      return S_IFDIR | 0755;
    case Entry::Kind::symbolic_link:
      return S_IFLNK | 0777;
    default:
      throw Error("{} is a device, pipe or socket, which cannot be packed: remove it", entry.path);
  }
}

void write_archive(const fs::path& folder, const fs::path& archive, std::int64_t epoch,
                   Compression compression, const PackingAids& aids) {
  const bool zip = archive.extension() == ".zip";
  if (!zip && !archive.string().ends_with(".tar.gz")) {
    throw Error("{}: an archive's name must end in .tar.gz or .zip", archive.string());
  }
  const ScratchFolder scratch(fs::absolute(archive).parent_path());
  const PackingJob job{
      folder, archive, scratch.path() / "partial", epoch, level_for(folder, compression), aids};
  zip ? write_zip(job) : write_tarball(job);
  fs::rename(job.partial, archive);
}

}  // namespace ship
