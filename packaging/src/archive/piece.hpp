#pragma once

#include <cstdint>

#include "base/files.hpp"

namespace ship {

/// Deflate blocks that refer to nothing before them, and that any other blocks may follow. `level`
/// is libdeflate's. Unless `store` is empty, large results are kept there, and not made again.
std::string packed_piece(std::string_view bytes, int level, const fs::path& store);

/// Removes the pieces that were not used since the last call, if any were.
void forget_unused_pieces(const fs::path& store);

std::uint32_t crc_of(std::string_view bytes);

}  // namespace ship
