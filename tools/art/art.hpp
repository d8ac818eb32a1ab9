#pragma once

#include "drawings.hpp"

// Each of these draws one file.
namespace art {

using cliffhop::level::Theme;

Picture tileset(const Drawings& drawings, Theme theme);
Picture backdrop(Theme theme);
Picture markers(const Drawings& drawings);
Picture things(const Drawings& drawings);
Picture logo(const Drawings& drawings);
Picture icon(const Drawings& drawings);
std::map<std::string, Picture> skins(const Drawings& drawings);

}  // namespace art
