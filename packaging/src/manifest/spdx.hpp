#pragma once

#include <string>
#include <string_view>

#include "base/text.hpp"

// SPDX licence expressions.
namespace ship {

/// True for a well-formed expression of identifiers that share/policy/licenses.txt lists, or that
/// start with LicenseRef-.
bool is_spdx_expression(std::string_view text);

/// True if every choice that `license` offers has a copyleft licence. For free text, true if it
/// names one.
bool is_copyleft(std::string_view license);

/// The conjunction of `licenses`, with no operand repeated.
std::string combine_licenses(const Strings& licenses);

}  // namespace ship
