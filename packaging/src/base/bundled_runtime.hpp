#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace ship {

inline constexpr std::string_view bundled_loader_name = "ld-linux-x86-64.so.2";

/// The portable archive's lib/ship, if this process was started through the loader there.
std::optional<std::filesystem::path> find_bundled_runtime_directory();

}  // namespace ship
