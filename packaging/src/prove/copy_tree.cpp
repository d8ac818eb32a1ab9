#include "prove/copy_tree.hpp"

namespace ship {

void copy_tree(const fs::path& source, const fs::path& destination, CopyMode mode) {
  fs::create_directories(destination);
  fs::permissions(destination, fs::status(source).permissions() | fs::perms::owner_all);
  for (const auto& entry : fs::directory_iterator(source)) {
    const fs::path copy = destination / entry.path().filename();
    if (entry.is_symlink()) {
      fs::copy_symlink(entry, copy);
    } else if (entry.is_directory()) {
      copy_tree(entry, copy, mode);
    } else if (mode == CopyMode::hard_links) {
      fs::create_hard_link(entry, copy);
    } else {
      fs::copy_file(entry, copy);
      fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
      fs::last_write_time(copy, entry.last_write_time());
    }
  }
}

}  // namespace ship
