#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/text.hpp"

// What dist/manifest.json holds.
namespace ship {

struct SourceRecord {
  std::string name;
  std::string version;
  std::string locked_version;
  std::string sha256;
};

struct ArchiveRecord {
  std::string name;
  std::string version;
  std::string title;
  std::string description;
  std::string target;
  bool embedded = false;
  std::string archive;
  std::uint64_t size = 0;
  std::string requirements;
  Table files;  ///< The archive, its symbols, bill of materials and sources, with their SHA-256.
  Table toolchain;
  std::vector<SourceRecord> sources;
  Strings sysroot;
  Table tool_packages;  ///< The Debian packages of the compiler and tools, with their SHA-256.
  Table checks;         ///< Each one's status; report/ has the rest.
  Strings strict_violations;
  bool reads_outside_sources = false;  ///< Then `source_hash` does not identify its contents.

  std::string variant() const { return target + (embedded ? "-embedded" : ""); }
};

struct ReleaseRecord {
  std::string commit;
  bool dirty = false;
  bool tagged = false;
  std::string source_hash;
  std::string itch;
  std::vector<ArchiveRecord> archives;
};

std::string to_text(const ArchiveRecord& record);
std::string to_text(const ReleaseRecord& record);
ArchiveRecord parse_record(std::string_view text);
ReleaseRecord parse_release_record(std::string_view text);

}  // namespace ship
