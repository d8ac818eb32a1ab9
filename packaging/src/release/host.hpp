#pragma once

#include <expected>
#include <string>

#include "base/files.hpp"
#include "base/text.hpp"

// What Ship needs of the machine that it runs on.
namespace ship {

/// The version of the program on PATH. The error says why it will not do, and the remedy.
std::expected<std::string, std::string> check_cmake_version();
std::expected<std::string, std::string> check_git_version();
/// Throws unless the host has CMake 4.4, and git too if the project is in a git repository.
void require_host_programs(const fs::path& project_directory);

/// For building and testing from source; a release needs none. With `setup`, installs the Debian
/// packages that are missing, and without it throws with the command. A host with no apt gets a
/// note.
void require_packages(const Strings& packages, bool setup);

}  // namespace ship
