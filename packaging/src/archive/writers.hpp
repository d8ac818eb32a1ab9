#pragma once

#include "archive/deflater.hpp"
#include "archive/entries.hpp"
#include "base/error.hpp"

// What the writers of the two formats share.
namespace ship {

struct PackingJob {
  fs::path folder;
  fs::path archive;  ///< Its final name, for messages.
  fs::path partial;  ///< Where to write it, in a scratch folder.
  std::int64_t epoch = 0;
  int level = 0;
  PackingAids aids;

  /// The folder itself, then what it holds, with paths that start with the folder's name.
  void visit(const EntryVisitor& visitor) const;
  std::uintmax_t size_of(const Entry& entry) const;
  Error failure(std::string_view cause) const;
  /// A function that adds bytes to the end of a new file.
  Deflater::Output output_to(const fs::path& file) const;
};

/// Its type and permissions, as in `st_mode`.
std::uint32_t mode_of(const Entry& entry);

void write_tarball(const PackingJob& job);
void write_zip(const PackingJob& job);

}  // namespace ship
