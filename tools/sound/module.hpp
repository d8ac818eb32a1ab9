#pragma once

#include "score.hpp"

namespace sound {

// The song as a FastTracker 2 module (.xm). It uses no effect commands, on which players differ.
std::string to_module(const Song& song);

}  // namespace sound
