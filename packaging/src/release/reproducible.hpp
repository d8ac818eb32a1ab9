#pragma once

#include <functional>

#include "release/dist.hpp"
#include "release/pipeline.hpp"

namespace ship {

/// Builds everything again, dependencies too, with another build folder, cache and job count.
/// Throws with the names of the files that differ, down to those inside archives.
void check_reproducible(const Dist& first, const Pipeline& pipeline,
                        const std::function<Dist(const Pipeline&)>& build);

}  // namespace ship
