#pragma once

#include <string>

#include "base/files.hpp"

namespace ship {

/// The bytes of an .ico file: square 32-bit PNG images of the small sizes that Windows asks for,
/// and of the size of `png_file` up to 256 pixels. Throws if that is not a valid PNG.
std::string convert_png_to_ico(const fs::path& png_file);

}  // namespace ship
