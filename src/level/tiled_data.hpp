#pragma once

#include "level/document.hpp"

namespace cliffhop::level {

// The `count` global tile IDs, with their flip bits, that `holder` has: a <data> element or one of
// its chunks. `data` names the encoding, and `owner` is the layer or chunk that gives the count.
std::vector<TileRef> read_gids(const Node& data, const Node& holder, const Node& owner,
                               std::size_t count);

TileRef gid_of(const Node& node);

}  // namespace cliffhop::level
