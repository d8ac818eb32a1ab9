#include "releases.hpp"

#include <algorithm>
#include <format>
#include <print>

#include "archive/archive.hpp"
#include "base/error.hpp"

namespace ship::bench {
namespace {

// A published one-level SDL2 platformer with no sound, zipped for win64.
constexpr double published_platformer_bytes = 1'521'941;

Project cloned_project(const fs::path& clone) {
  quietly({"git", "clone", source_folder(), clone});
  return load_project(clone);
}

}  // namespace

Releases::Releases(const fs::path& folder) : folder_(folder), project_(cloned_project(clone_)) {
  for (const Target& target : all_targets) {
    stock_.emplace_back(project_, target, folder_ / "stock");
  }
  fetch_into(folder_ / "cache", project_);
  setenv("SHIP_CACHE", (folder_ / "cache").c_str(), 1);
  quietly({ship_script(), "--version"});
}

void Releases::release(const Strings& options) const {
  Strings command{ship_script(), "release", "--no-run", "--project", clone_};
  command.append_range(options);
  quietly(command);
}

Comparison Releases::cold(int repeats) {
  is_built_ = true;
  return compare(
      repeats,
      [&] {
        quietly({ship_script(), "clean"});
        remove_tree(clone_ / "build");
        remove_tree(clone_ / "dist");
        return seconds_for([&] { release(); });
      },
      [&] {
        std::ranges::for_each(stock_, &StockBuild::prepare);
        return seconds_for([&] { std::ranges::for_each(stock_, &StockBuild::build_from_nothing); });
      });
}

void Releases::build_both_once() {
  if (!is_built_) {
    cold(1);
  }
}

double Releases::rebuild_stock() const {
  return seconds_for([&] { std::ranges::for_each(stock_, &StockBuild::rebuild); });
}

Comparison Releases::after_an_edit(int repeats) {
  build_both_once();
  Strings sources = list_files(clone_ / "src");
  std::erase_if(sources, [](const std::string& name) {
    return !matches_any(name, {"sim/*.cpp", "level/*.cpp", "app/*.cpp", "sdl/*.cpp"});
  });
  const auto edit = [&](const std::string& name) {
    write_file(clone_ / "src" / name, read_file(clone_ / "src" / name) + new_constructor());
  };
  // The first edit also makes the tree dirty, which changes the version in a second file.
  std::size_t edits = 0;
  edit(sources.at(0));
  release();
  rebuild_stock();
  return compare(
      repeats,
      [&] {
        edit(spread_over(sources, edits++, repeats));
        return seconds_for([&] { release(); });
      },
      [&] { return rebuild_stock(); });
}

Comparison Releases::unchanged(int repeats) {
  build_both_once();
  return compare(
      repeats, [&] { return seconds_for([&] { release(); }); }, [&] { return rebuild_stock(); });
}

fs::path Releases::archive_of(const Variant& variant) const {
  return archive_in(clone_ / "dist", variant);
}

// What a script would do: each archive's self-test, and a moment of play in a window.
double Releases::run_stock_archives() const {
  const ScratchFolder home(folder_);
  write_file(home.path() / "moment.replay", "50 right\n");
  const Strings settings{"env", "HOME=" + home.path().string(),
                         "WINEDLLOVERRIDES=mscoree,mshtml=", "SDL_AUDIODRIVER=dummy"};
  const auto in_a_display = [&](const Strings& arguments) {
    Strings command = settings;
    command.append_range(Strings{"xvfb-run", "-a"});
    command.append_range(arguments);
    quietly(command, home.path());
  };
  const double seconds = seconds_for([&] {
    for (const StockBuild& build : stock_) {
      remove_tree(home.path() / "stock");
      quietly({"cmake", "-E", "tar", "xf", build.archive()}, home.path());
      const std::string start =
          build.archive().extension() == ".zip" ? "wine stock/cliffhop.exe" : "stock/cliffhop";
      in_a_display(
          {"sh", "-ec",
           std::format("{0} --self-test; {0} --replay moment.replay --screenshot shot.png; "
                       "wineserver -k || :",
                       start)});
    }
  });
  return seconds;
}

Comparison Releases::verification(int repeats) {
  build_both_once();
  Strings command{ship_script(), "verify"};
  for (const Target& target : all_targets) {
    command.push_back(archive_of({target, false}));
  }
  quietly(command);  // Once, to fetch the old systems and cache the Wine prefix.
  const Measurement verify = [&] { return seconds_for([&] { quietly(command); }); };
  // The baseline is a script that uses the host's own programs, which Ship does not need.
  if (!find_program("wine") || !find_program("xvfb-run")) {
    std::println(
        stderr, "skipped: the baseline of verify needs wine (32- and 64-bit) and xvfb-run on PATH");
    return alone(repeats, verify);
  }
  return compare(repeats, verify, [&] { return run_stock_archives(); });
}

double Releases::zipped_libraries(const fs::path& archive) const {
  const ScratchFolder scratch(folder_);
  const fs::path libraries = scratch.path() / "libraries";
  quietly({"cmake", "-E", "tar", "xf", archive}, scratch.path());
  for (const fs::path name : list_files(scratch.path())) {
    if (name.extension() == ".dll") {
      copy_into_place(scratch.path() / name, libraries / name.filename());
    }
  }
  write_archive(libraries, scratch.path() / "libraries.zip", 0);
  return static_cast<double>(fs::file_size(scratch.path() / "libraries.zip"));
}

Comparison Releases::library_sizes() {
  build_both_once();
  return compare(
      1, [&] { return zipped_libraries(archive_of({all_targets.back(), false})); },
      [&] { return zipped_libraries(stock_.back().archive()); });
}

Comparison Releases::embedded_size() {
  const Variant variant{target_named("win64"), true};
  release({"--embed", "--target", "win64"});
  return {{{static_cast<double>(fs::file_size(archive_of(variant)))}},
          {{published_platformer_bytes}}};
}

}  // namespace ship::bench
