#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Debian's control file format (deb822) and version order.
namespace ship {

/// The paragraphs of `text`, as views into it.
std::vector<std::string_view> split_paragraphs(std::string_view text);
/// The trimmed value of field `name` with its continuation lines; empty if it is absent.
std::string_view get_control_field(std::string_view paragraph, std::string_view name);

struct FileChecksum {
  std::string sha256;
  std::uint64_t size = 0;
  std::string name;
};

/// Parses lines of the form "SHA256 SIZE NAME".
std::vector<FileChecksum> parse_checksums(std::string_view field);
std::uint64_t parse_file_size(std::string_view text);

std::strong_ordering compare_debian_versions(std::string_view left, std::string_view right);
/// `version` without its Debian revision.
std::string_view get_upstream_version(std::string_view version);
/// `version` as it appears in file names.
std::string_view remove_epoch(std::string_view version);

}  // namespace ship
