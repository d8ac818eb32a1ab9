#pragma once

#include "game/identity.hpp"
#include "game/resource_types.hpp"

// The icon, version information and manifest of Windows programs.
namespace ship {

/// Compiles the resources that all of a game's programs share.
void compile_resources(const GameBuild& game, const Identity& identity);

/// The object files that give the program `file_name` each type that is not in `present_types`.
Strings create_resource_objects(const GameBuild& game, const std::string& file_name,
                                const ResourceTypes& present_types = {});

/// The linker launcher: runs `link_command` with the resource types that its objects lack, and
/// returns its exit status.
int link_with_resources(const GameBuild& game, Strings link_command);

/// "1,2,0,0" for v1.2 or 1.2-rc1.
std::string format_numeric_version(std::string_view version);

}  // namespace ship
