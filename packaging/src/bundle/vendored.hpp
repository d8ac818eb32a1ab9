#pragma once

#include <set>
#include <vector>

#include "bundle/fetched_content.hpp"
#include "bundle/license_files.hpp"

namespace ship {

/// A component, and the texts of its file in licenses/.
struct LicensedComponent {
  Component component;
  Strings texts;
};

/// Where a game's files are.
struct SourceLayout {
  fs::path tree_directory;
  /// This and the directories above it are the game's own, whatever their names.
  fs::path game_directory;
  fs::path binary_directory;
  std::vector<FetchedContent> fetched_contents;
  /// What is below these is accounted for elsewhere: the locked sources and the toolchain.
  Paths excluded_directories;
};

/// The components, other than locked ones, that `files` belong to. `game_terms` is the text of the
/// game's own licence files. A component has no texts if no notice was found for it.
std::vector<LicensedComponent> find_vendored_components(const SourceLayout& layout,
                                                        const std::set<fs::path>& files,
                                                        const std::string& game_terms);

}  // namespace ship
