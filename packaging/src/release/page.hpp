#pragma once

#include "release/dist.hpp"

namespace ship {

/// One HTML file, pictures included, that links to the archives beside it.
std::string download_page(const Dist& dist, bool is_signed);

std::string html_escaped(std::string_view text);

}  // namespace ship
