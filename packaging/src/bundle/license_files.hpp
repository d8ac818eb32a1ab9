#pragma once

#include <vector>

#include "base/files.hpp"

// Finds the files in which a project states its terms.
namespace ship {

using Paths = std::vector<fs::path>;

/// The licence, copyright and notice files in `directory` and in its LICENSES/ or legal/, sorted.
/// Never a source file, script, key or binary.
Paths find_license_files(const fs::path& directory);
/// For a project's root: also those in doc/, docs/ or debian/, if no other states the terms.
Paths find_project_license_files(const fs::path& directory);
/// True for a name such as THIRD-PARTY-LICENSES, or a font's OFL.txt.
bool is_third_party_list(const fs::path& file);
/// False if there are only files that usually accompany the terms, such as NOTICE or COPYRIGHT.
bool has_license_terms(const Paths& files);

/// The file's text, converted to UTF-8 if it is UTF-16.
std::string read_license_text(const fs::path& file);
Strings read_license_texts(const Paths& files);
/// Leaves out each text that an earlier one contains.
std::string join_license_texts(const Strings& texts);

}  // namespace ship
