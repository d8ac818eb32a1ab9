#include "sim/behaviours.hpp"

namespace cliffhop::sim {

// It has done its work when the level loads, by setting World::start.
void act(const PlayerStart& /*kind*/, Actor& /*actor*/, Turn& /*turn*/) {}

}  // namespace cliffhop::sim
