#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fetch/debian_index.hpp"
#include "fetch/source.hpp"

// The lock entries that come from Debian: source packages, and single binary packages.
namespace ship {

inline constexpr std::string_view source_suite = "trixie";

/// The index of `source_suite` that lists entries of this `kind`.
std::shared_ptr<const DebianIndex> download_source_index(Source::Kind kind);

/// Downloads the files of `source` into `output_directory`, resuming from `partial_directory`.
/// Returns their version, which is a newer revision if no server has the locked one.
std::string download_debian_source(const Source& source, const fs::path& partial_directory,
                                   const fs::path& output_directory);

/// Does what `dpkg-source -x` does for the formats 1.0, 3.0 (native) and 3.0 (quilt). `files` are
/// those that the .dsc lists.
void extract_debian_source(const std::vector<fs::path>& files, const fs::path& output_directory,
                           const fs::path& work_directory);

/// True for the upstream tarball among a source package's files, or a native package's only one.
bool is_main_tarball(const std::string& file_name);

}  // namespace ship
