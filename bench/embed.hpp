#pragma once

#include "measure.hpp"

namespace ship::bench {

/// From new data in a configured project to a linked program: `ship_embed` against `xxd -i`.
Comparison embedding(const fs::path& folder, int repeats);
/// Ours alone, in seconds a MiB: 256 MiB in 5,000 files against 8 MiB in 200.
Comparison embedding_at_scale(const fs::path& folder, int repeats);

}  // namespace ship::bench
