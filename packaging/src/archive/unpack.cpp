#include <cstring>
#include <fstream>
#include <set>
#include <vector>

#include "archive/archive.hpp"
#include "base/error.hpp"

namespace ship {
namespace {

void write_entry(const fs::path& file, const Entry& entry, const NextPiece& next) {
  std::ofstream stream(file, std::ios::binary);
  for (auto piece = next(); stream && !piece.empty(); piece = next()) {
    stream << piece;
  }
  stream.close();
  if (!stream) {
    throw Error("{}: cannot unpack it: {}", entry.path, std::strerror(errno));
  }
  fs::permissions(file, entry.executable ? fs::perms{0755} : fs::perms{0644});
}

Error refusal(const fs::path& archive, const Entry& entry) {
  return Error("{}: {} leads out of the archive's folder, so nothing was unpacked",
               archive.string(), entry.path);
}

/// Returns the name of the one top folder, or nothing if there is not just one.
std::string unpack_into_empty(const fs::path& archive, const fs::path& root,
                              const ArchiveLimits& limits) {
  std::set<std::string, std::less<>> tops;
  std::vector<Entry> links;
  const auto unpack = [&](const Entry& entry, const NextPiece& next) {
    if (escapes(entry)) {
      throw refusal(archive, entry);
    }
    tops.emplace(top_of(entry.path));
    const fs::path file = root / entry.path;
    fs::create_directories(entry.kind == Entry::Kind::folder ? file : file.parent_path());
    if (entry.kind == Entry::Kind::file) {
      write_entry(file, entry, next);
    } else if (entry.kind == Entry::Kind::hard_link) {
      fs::create_hard_link(root / entry.link, file);
    } else if (entry.kind == Entry::Kind::symbolic_link) {
      links.push_back(entry);
    } else if (entry.kind == Entry::Kind::special) {
      throw Error("{}: {} is a device or a pipe, so nothing was unpacked", archive.string(),
                  entry.path);
    }
  };
  visit_archive(archive, unpack, limits);

  const std::string top =
      tops.size() == 1 && fs::is_directory(root / *tops.begin()) ? *tops.begin() : "";
  // Links come last, so that nothing is ever written through one.
  for (const Entry& link : links) {
    Entry from_top = link;
    from_top.path.erase(0, top.empty() ? 0 : top.size() + 1);
    if (escapes(from_top)) {
      throw refusal(archive, link);
    }
    fs::create_symlink(link.link, root / link.path);
  }
  return top;
}

}  // namespace

fs::path unpack_archive(const fs::path& archive, const fs::path& into,
                        const ArchiveLimits& limits) {
  try {
    const ScratchFolder scratch(into);
    const std::string top = unpack_into_empty(archive, scratch.path(), limits);
    const std::vector<fs::path> unpacked(fs::directory_iterator(scratch.path()), {});
    for (const fs::path& path : unpacked) {
      fs::rename(path, into / path.filename());
    }
    return top.empty() ? into : into / top;
  } catch (const fs::filesystem_error& error) {
    throw Error("{}: cannot unpack it: {}", archive.string(), error.what());
  }
}

}  // namespace ship
