#pragma once

#include "base/files.hpp"

// The copyright and licence notices in the comments of source files.
namespace ship {

/// The comments of a C, C++ or XML file that grant a licence; if none does, the first that claims
/// or disclaims copyright.
Strings extract_notices(std::string_view source_text);
/// Nothing for a binary file.
Strings read_notices(const fs::path& source_file);

/// True if the notice has the terms of a licence, or an SPDX identifier.
bool grants_license(std::string_view notice);
/// The holder in the first copyright line, as `normalize_prose` gives it; empty if there is none.
std::string find_copyright_holder(std::string_view notice);
/// The value of SPDX-License-Identifier, or an empty string.
std::string find_spdx_tag(std::string_view notice);
/// The words of `text` in lower case, with single spaces and no digits or punctuation.
std::string normalize_prose(std::string_view text);

}  // namespace ship
