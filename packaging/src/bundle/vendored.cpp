#include "bundle/vendored.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "bundle/source_notices.hpp"
#include "manifest/purl.hpp"
#include "sources/source_tree.hpp"

namespace ship {
namespace {

bool is_vendor_directory(const fs::path& directory) {
  return matches_any(
      lower_case(directory.filename().string()),
      {"third*part*", "3rd*part*", "3rd", "extern", "external", "externals", "ext", "vendor",
       "vendors", "vendored", "deps", "dependencies", "contrib", "submodules", "subprojects"});
}

/// In vendor/include/glad/glad.h, the directory `include` names no library.
bool is_layout_directory(const fs::path& name) {
  return matches_any(lower_case(name.string()),
                     {"include", "inc", "src", "source", "lib", "libs", "lib32", "lib64", "bin",
                      "linux*", "win32", "win64", "windows", "mingw*", "x86*", "x64", "i686*"});
}

/// "dice" for dice.h, libdice.a and libdice.so.1.
std::string get_library_name(const fs::path& file) {
  const std::string name = file.filename();
  const std::size_t begin = matches_any(name, {"lib?*.a", "lib?*.so*", "lib?*.dll"}) ? 3 : 0;
  return name.substr(begin, name.find('.', begin + 1) - begin);
}

bool is_source_code(const fs::path& file) {
  return matches_any(lower_case(file.extension().string()),
                     {".[chs]", ".cc", ".hh", ".[chit]pp", ".[ch]xx", ".[ch]++", ".inl", ".inc"});
}

/// The files of one component.
struct VendoredGroup {
  Component component;
  Paths license_files;
  Paths files;
};

class VendoredClassifier {
 public:
  VendoredClassifier(const SourceLayout& layout, const std::string& game_terms)
      : layout_(layout), game_terms_(game_terms) {
    const fs::path modules_file = layout.tree_directory / ".gitmodules";
    for (const auto& line :
         split(fs::exists(modules_file) ? read_file(modules_file) : "", "\r\n")) {
      if (const Strings sides = split(line, "=\""); sides.size() >= 2 && trim(sides[0]) == "path") {
        submodules_.insert(layout.tree_directory / trim(sides.back()));
      }
    }
    for (const FetchedContent& content : layout.fetched_contents) {
      if (content.has_own_build) {
        get_fetched_group(content);
      }
    }
  }

  void add_file(const fs::path& file) {
    const FetchedContent* content = nullptr;
    for (const FetchedContent& candidate : layout_.fetched_contents) {
      if (is_within(file, candidate.source_directory) &&
          (content == nullptr ||
           is_within(candidate.source_directory, content->source_directory))) {
        content = &candidate;
      }
    }
    if (content != nullptr) {
      VendoredGroup& outer_group = get_fetched_group(*content);
      if (!add_to_licensed_directory(file, content->source_directory)) {
        outer_group.files.push_back(file);
      }
      return;
    }
    const fs::path base = find_base_directory(file);
    if (!base.has_relative_path() || add_to_licensed_directory(file, base)) {
      return;
    }
    // The build directory has the source's directory names, but only generated files in them.
    if (base == layout_.binary_directory || !add_to_vendor_directory(file, base)) {
      ungrouped_files.push_back(file);
    }
  }

  std::map<fs::path, VendoredGroup> groups;
  Paths ungrouped_files;

 private:
  /// The directory below which the components of `file` are; the root directory to ignore it.
  fs::path find_base_directory(const fs::path& file) const {
    const auto is_excluded = [&](const fs::path& directory) {
      return is_within(file, directory) && !(is_within(layout_.tree_directory, directory) &&
                                             is_within(file, layout_.tree_directory));
    };
    if (std::ranges::any_of(layout_.excluded_directories, is_excluded)) {
      return "/";
    }
    fs::path base = layout_.binary_directory;
    if (!is_within(file, base)) {
      for (base = layout_.game_directory; base.has_relative_path() && !is_within(file, base);) {
        base = base.parent_path();
      }
    }
    return base;
  }

  VendoredGroup& get_group(const fs::path& key, const std::string& name) {
    return groups.try_emplace(key, Component{.name = name}).first->second;
  }

  VendoredGroup& get_fetched_group(const FetchedContent& content) {
    const auto [entry, is_new] = groups.try_emplace(content.source_directory, content.component);
    if (is_new) {
      entry->second.license_files = find_project_license_files(content.source_directory);
    }
    return entry->second;
  }

  /// Without the copies of the game's own terms.
  const Paths& get_foreign_license_files(const fs::path& directory) {
    const auto [entry, is_new] = license_files_.try_emplace(directory);
    if (is_new) {
      const bool is_vendored = is_vendor_directory(directory.parent_path());
      entry->second = is_vendored || submodules_.contains(directory)
                          ? find_project_license_files(directory)
                          : find_license_files(directory);
      const bool is_library = is_vendored || submodules_.contains(directory) ||
                              matches_any(lower_case(directory.parent_path().filename().string()),
                                          {"lib", "libs", "libraries"});
      std::erase_if(entry->second, [&](const fs::path& file) {
        return !is_library && game_terms_.contains(read_license_text(file));
      });
    }
    return entry->second;
  }

  /// Adds `file` to the nearest directory above it that has a licence file.
  bool add_to_licensed_directory(const fs::path& file, const fs::path& base) {
    for (fs::path directory = file.parent_path();
         directory != base && !is_vendor_directory(directory);
         directory = directory.parent_path()) {
      if (const Paths& license_files = get_foreign_license_files(directory);
          !license_files.empty()) {
        VendoredGroup& group = get_group(directory, directory.filename());
        group.license_files = license_files;
        group.files.push_back(file);
        add_enclosing_groups(directory, base);
        return true;
      }
    }
    return false;
  }

  /// A library may bundle another.
  void add_enclosing_groups(fs::path directory, const fs::path& base) {
    while ((directory = directory.parent_path()) != base) {
      if (!is_vendor_directory(directory) && !get_foreign_license_files(directory).empty()) {
        get_group(directory, directory.filename()).license_files =
            get_foreign_license_files(directory);
      }
    }
  }

  /// For a library with no licence file in a directory of its own.
  bool add_to_vendor_directory(const fs::path& file, const fs::path& base) {
    for (fs::path directory = file.parent_path(); directory != base;
         directory = directory.parent_path()) {
      const bool is_submodule = submodules_.contains(directory);
      if (!is_submodule && !is_vendor_directory(directory)) {
        continue;
      }
      VendoredGroup& group = is_submodule && !is_vendor_directory(directory)
                                 ? get_group(directory, directory.filename())
                                 : get_vendor_directory_group(file, directory);
      group.files.push_back(file);
      add_enclosing_groups(directory, base);
      return true;
    }
    return false;
  }

  /// True if the licence file's name holds that of a source file or directory beside it.
  static bool names_a_neighbor(const fs::path& license_file) {
    return std::ranges::any_of(
        fs::directory_iterator(license_file.parent_path()), [&](const fs::path& neighbor) {
          const Strings words = split(lower_case(neighbor.filename().string()), "-_.");
          return (is_source_code(neighbor) || fs::is_directory(neighbor)) && !words.empty() &&
                 std::ranges::contains(split(lower_case(license_file.filename().string()), "-_."),
                                       words[0]);
        });
  }

  VendoredGroup& get_vendor_directory_group(const fs::path& file, const fs::path& directory) {
    const fs::path subdirectories = file.lexically_relative(directory).parent_path();
    const auto library_directory = std::ranges::find_if_not(subdirectories, is_layout_directory);
    const std::string name = library_directory == subdirectories.end()
                                 ? get_library_name(file)
                                 : library_directory->string();
    VendoredGroup& group = get_group(directory / name, name);
    if (!group.license_files.empty()) {
      return group;
    }
    // Beside several libraries, LICENSE.dice is one's. A library with no notice gets those
    // that name no other.
    const Paths& candidates = get_foreign_license_files(directory);
    std::ranges::copy_if(candidates, std::back_inserter(group.license_files),
                         [&](const auto& path) {
                           return lower_case(path.filename().string()).contains(lower_case(name));
                         });
    if (group.license_files.empty() && (!is_source_code(file) || read_notices(file).empty())) {
      std::ranges::copy_if(candidates, std::back_inserter(group.license_files),
                           [&](const fs::path& path) { return !names_a_neighbor(path); });
    }
    return group;
  }

  const SourceLayout& layout_;
  const std::string& game_terms_;
  std::set<fs::path> submodules_;
  std::map<fs::path, Paths> license_files_;
};

/// Its licence files, and each notice in its sources whose holder those do not name.
LicensedComponent collect_notices(const VendoredGroup& group) {
  LicensedComponent result{group.component, read_license_texts(group.license_files)};
  std::string known_text = normalize_prose(join(result.texts, " "));
  std::set<std::string> spdx_tags;
  for (const fs::path& file : group.files | std::views::filter(is_source_code)) {
    for (const auto& notice : read_notices(file)) {
      const std::string holder = find_copyright_holder(notice);
      const bool is_new = group.license_files.empty()
                              ? !known_text.contains(normalize_prose(notice))
                              : !known_text.contains(holder) && grants_license(notice);
      if (is_new) {
        result.texts.push_back(notice);
        known_text += " " + normalize_prose(notice);
      }
      if (const std::string tag = find_spdx_tag(notice); is_new || !tag.empty()) {
        spdx_tags.insert(tag);
      }
    }
  }
  // Only what the sources themselves declare, and only if they agree.
  result.component.license = spdx_tags.size() == 1 ? *spdx_tags.begin() : "";
  if (result.component.purl.empty()) {
    result.component.purl = format_generic_purl(result.component.name, "");
  }
  return result;
}

/// Libraries such as src/stb_image.h, whose notice names a holder that `known_text` does not.
std::vector<VendoredGroup> group_by_copyright_holder(const Paths& files, std::string known_text) {
  constexpr std::size_t max_library_file_count = 8;
  std::map<std::string, Paths> files_by_holder;
  std::size_t source_count = 0;
  for (const fs::path& file : files | std::views::filter(is_source_code)) {
    ++source_count;
    const std::string notices = join(read_notices(file), "\n");
    const std::string holder = find_copyright_holder(notices);
    if (lower_case(file.stem().string()) == "main") {
      known_text += " " + holder;
    }
    // Under the GPL, other holders are contributors to the game, and its terms cover them.
    const bool is_contribution = known_text.contains("general public") &&
                                 matches_any(lower_case(notices), {"*general public*", "*gpl*"});
    if (grants_license(notices) && !is_contribution) {
      files_by_holder[holder].push_back(file);
    }
  }
  std::vector<VendoredGroup> groups;
  for (const auto& [holder, held_files] : files_by_holder) {
    const bool is_game_author =
        held_files.size() > std::max(max_library_file_count, source_count / 2);
    if (!known_text.contains(holder) && !is_game_author) {
      groups.push_back(
          {.component = {.name = get_library_name(held_files[0])}, .files = held_files});
    }
  }
  return groups;
}

}  // namespace

std::vector<LicensedComponent> find_vendored_components(const SourceLayout& layout,
                                                        const std::set<fs::path>& files,
                                                        const std::string& game_terms) {
  VendoredClassifier classifier(layout, game_terms);
  for (const fs::path& file : files) {
    classifier.add_file(file);
  }
  std::vector<LicensedComponent> components;
  for (const VendoredGroup& group : classifier.groups | std::views::values) {
    components.push_back(collect_notices(group));
  }
  // A generated or installed copy of a library's header is not a further component.
  Paths source_files;
  std::string component_text;
  for (const LicensedComponent& component : components) {
    component_text += normalize_prose(join(component.texts, " ")) + " ";
  }
  for (const fs::path& file : classifier.ungrouped_files | std::views::filter(is_source_code)) {
    if (!is_within(file, layout.binary_directory) ||
        !component_text.contains(find_copyright_holder(join(read_notices(file), "\n")))) {
      source_files.push_back(file);
    }
  }
  for (const VendoredGroup& group :
       group_by_copyright_holder(source_files, normalize_prose(game_terms))) {
    components.push_back(collect_notices(group));
  }
  std::ranges::stable_sort(components, {}, [](const auto& entry) { return entry.component.name; });
  return components;
}

}  // namespace ship
