#pragma once

#include <functional>

#include "game/game.hpp"

namespace ship {

/// Runs `edit_binaries`, whose tools would drop or displace data that is appended to a binary in
/// `directory`, and keeps that data.
void preserve_appended_data(const GameBuild& game, const fs::path& directory,
                            const std::function<void()>& edit_binaries);

}  // namespace ship
