#include "examples.hpp"

#include <algorithm>
#include <format>

#include "base/error.hpp"
#include "deps/stack.hpp"

namespace ship::bench {

Examples::Examples(const fs::path& folder) : folder_(folder / "examples") {
  for (const char* name : {"hello", "flare", "ri-li"}) {
    const fs::path example = source_folder() / "examples" / name;
    for (const auto& file : fs::directory_iterator(example)) {
      if (file.is_regular_file()) {
        copy_into_place(file, folder_ / name / file.path().filename());
      }
    }
    if (fs::exists(example / "ship.toml")) {  // A locked source is edited through a patch.
      write_file(folder_ / name / "edit.patch", "");
      write_file(folder_ / name / "ship.toml",
                 "patches = ['edit.patch']\n" + read_file(example / "ship.toml"));
    }
    fetch_into(cache_, load_project(folder_ / name));
  }
}

double Examples::release(const std::string& name) const {
  return seconds_for([&] {
    quietly({"env", "SHIP_CACHE=" + cache_.string(), ship_script(), "release", "--no-run",
             "--project", folder_ / name});
  });
}

Comparison Examples::first_game(int repeats) const {
  return alone(repeats, [&] {
    quietly({"env", "SHIP_CACHE=" + cache_.string(), ship_script(), "clean"});
    remove_tree(folder_ / "hello/build");
    return release("hello");
  });
}

Comparison Examples::cold(const std::string& name, int repeats) const {
  release("hello");
  return alone(repeats, [&] {
    remove_tree(folder_ / name / "build");
    remove_tree(folder_ / name / "dist");
    remove_tree(cache_ / "objects");  // Ship's ccache.
    return release(name);
  });
}

Comparison Examples::after_an_edit(const std::string& name, int repeats) const {
  release(name);
  const fs::path source =
      folder_ / name / "build/ship/win64/locked" / load_project(folder_ / name).source;
  Strings files = list_files(source);
  std::erase_if(files, [](const std::string& file) {
    return !matches_any(file, {"src/*.cpp", "src/*.cc"}) || file.contains("Platform");
  });
  std::size_t edits = 0;
  return alone(repeats, [&] {
    const std::string& file = spread_over(files, edits++, repeats);
    const auto lines = std::ranges::count(read_file(source / file), '\n');
    const fs::path patch = folder_ / name / "edit.patch";
    write_file(patch, std::format("{0}--- a/{1}\n+++ b/{1}\n@@ -{2},0 +{3} @@\n+{4}",
                                  read_file(patch), file, lines, lines + 1, new_constructor()));
    return release(name);
  });
}

}  // namespace ship::bench
