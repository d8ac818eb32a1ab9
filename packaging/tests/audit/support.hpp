#pragma once

#include <archive.h>
#include <archive_entry.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <format>
#include <string>
#include <vector>

#include "archive/archive.hpp"
#include "base/error.hpp"
#include "base/files.hpp"

namespace ship {

using Catch::Matchers::ContainsSubstring;

inline constexpr std::int64_t some_epoch = 1'700'000'000;

/// The bytes of a binary that fixture_binaries.cpp describes.
std::string fixture(std::string_view target, std::string_view name);

struct RawEntry {
  std::string path;
  mode_t type = AE_IFREG;
  std::string text;  ///< A file's bytes, or a symbolic link's target.
  std::string hard_link;
};

/// A plain tar with entries that `write_archive` would never give.
inline void write_raw_tar(const fs::path& file, const std::vector<RawEntry>& entries) {
  archive* writer = archive_write_new();
  archive_write_set_format_gnutar(writer);
  archive_write_open_filename(writer, file.c_str());
  for (const RawEntry& entry : entries) {
    archive_entry* header = archive_entry_new();
    archive_entry_set_pathname(header, entry.path.c_str());
    archive_entry_set_mode(header, entry.type | 0755);
    archive_entry_set_size(header, std::ssize(entry.text));
    if (entry.type == AE_IFLNK) {
      archive_entry_set_symlink(header, entry.text.c_str());
    } else if (!entry.hard_link.empty()) {
      archive_entry_set_hardlink(header, entry.hard_link.c_str());
    }
    REQUIRE(archive_write_header(writer, header) == ARCHIVE_OK);
    archive_write_data(writer, entry.text.data(), entry.text.size());
    archive_entry_free(header);
  }
  REQUIRE(archive_write_free(writer) == ARCHIVE_OK);
}

}  // namespace ship
