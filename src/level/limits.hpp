#pragma once

#include <cstdint>

// docs/levels.md states these. Together they keep a refusal within 256 MB of memory.
namespace cliffhop::level::limits {

inline constexpr std::int64_t side = 1'000'000;       // tiles
inline constexpr std::int64_t cells = 4096 * 4096LL;  // in a map
inline constexpr std::int64_t image_side = 16384;     // pixels
inline constexpr int nesting = 100;
inline constexpr int waves = 999;
inline constexpr double coordinate = 1e9;
inline constexpr std::int64_t json_value_bytes = 24LL << 20U;

// For all of a level's files together.
inline constexpr std::int64_t layer_cells = 24'000'000;
inline constexpr std::int64_t pixels = 8192 * 8192LL;
inline constexpr std::int64_t image_bytes = 32LL << 20U;
inline constexpr std::int64_t document_bytes = 96LL << 20U;
inline constexpr std::int64_t json_data_bytes = 64LL << 20U;
inline constexpr std::int64_t nodes = 1'000'000;  // elements and attributes
inline constexpr std::int64_t tiles = 250'000;
inline constexpr std::int64_t entities = 100'000;
inline constexpr std::int64_t entity_text_bytes = 8LL << 20U;

}  // namespace cliffhop::level::limits
