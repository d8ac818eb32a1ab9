#include "release/previous_release.hpp"

#include <algorithm>
#include <format>

namespace ship {

fs::path keep_previous_release(const fs::path& output_directory, const std::string& version,
                               const Strings& files, const fs::path& work_directory) {
  const auto is_kept_in = [&](const fs::path& directory) {
    return std::ranges::all_of(files, [&](const std::string& name) {
      return name.starts_with("report/") || name.starts_with('.') || name == "index.html" ||
             holds(directory / name, MappedFile(output_directory / name).bytes());
    });
  };
  // One version can be released twice with different bytes, after a tag is moved or Ship updated.
  fs::path destination = output_directory / "previous" / version;
  for (int number = 2; fs::exists(destination); ++number) {
    if (is_kept_in(destination)) {
      return destination;
    }
    destination = output_directory / "previous" / std::format("{}~{}", version, number);
  }

  make_empty_folder(work_directory);
  for (const auto& name : files) {
    fs::create_directories((work_directory / name).parent_path());
    std::error_code no_hard_links;
    fs::create_hard_link(output_directory / name, work_directory / name, no_hard_links);
    if (no_hard_links) {
      fs::copy_file(output_directory / name, work_directory / name);
    }
  }
  fs::create_directories(destination.parent_path());
  fs::rename(work_directory, destination);
  return destination;
}

}  // namespace ship
