#include "base/bundled_runtime.hpp"

namespace ship {

std::optional<std::filesystem::path> find_bundled_runtime_directory() {
  std::error_code error;
  const auto executable = std::filesystem::read_symlink("/proc/self/exe", error);
  if (error || executable.filename() != bundled_loader_name) {
    return std::nullopt;
  }
  return executable.parent_path();
}

}  // namespace ship
