#include "large_game.hpp"

#include <algorithm>
#include <format>
#include <random>

#include "base/error.hpp"
#include "deps/stack.hpp"

namespace ship::bench {
namespace {

constexpr std::string_view build_file = R"(cmake_minimum_required(VERSION 4.4)
  project(large VERSION 1.0 LANGUAGES C)
  add_executable(large main.c)
  install(TARGETS large)
  install(DIRECTORY data TYPE BIN)
  if(CPACK_GENERATOR)
    include(CPack)
  endif())";

// Half is noise, as pictures and music are to a compressor, and half is words.
void write_data(const fs::path& folder) {
  constexpr int files = 2000;
  constexpr std::size_t file_size = 500'000;
  std::minstd_rand random(files);
  Strings words(files);
  std::ranges::generate(words, [&] { return std::format("{:x} ", random()); });
  for (int file = 0; file < files; ++file) {
    std::string bytes;
    while (bytes.size() < file_size) {
      bytes += file % 2 == 0 ? little_endian(random(), 3) : words[random() % words.size()];
    }
    write_file(folder / std::format("{}/{}", file / 100, file), bytes.substr(0, file_size));
  }
}

}  // namespace

LargeGame::LargeGame(const fs::path& folder) : project_(folder / "large") {
  write_file(project_ / "CMakeLists.txt", build_file);
  write_file(project_ / "main.c", "int main(void) { return 0; }\n");
  write_file(project_ / "ship.toml", "sdl = false\nwindow = false\n");
  fs::create_directory(project_ / "data");
  quietly(release_command());  // Installs the compilers and the sysroot.
  write_data(project_ / "data");
}

Strings LargeGame::release_command() const {
  return {ship_script(),     "release",   "--no-run", "--target",
          "linux-x64,win64", "--project", project_};
}

double LargeGame::package_with_cpack() const {
  const Project project = load_project(project_);
  const auto get_toolchain = [&](std::string_view target_name) {
    return plan_stack(project.recipes, wishes_of(project, {target_named(target_name), false}))
        .toolchain;
  };
  const std::map<std::string, Toolchain> toolchains_by_generator{
      {"TGZ", get_toolchain("linux-x64")}, {"ZIP", get_toolchain("win64")}};
  return seconds_for([&] {
    for (const auto& [generator, toolchain] : toolchains_by_generator) {
      const fs::path build = project_ / "build" / generator;
      if (!fs::exists(build)) {
        Table variables = toolchain.cmake_variables(build / "prefix");
        variables["CPACK_GENERATOR"] = generator;
        configure_with_toolchain(toolchain, project_, build, variables);
      }
      run_with_toolchain(toolchain, {"ninja"}, build);
      run_with_toolchain(toolchain, {"cpack"}, build);
    }
  });
}

Comparison LargeGame::first_release(int repeats) const {
  return compare(
      repeats,
      [&] {
        remove_tree(project_ / "build");
        remove_tree(project_ / "dist");
        return seconds_for([&] { quietly(release_command()); });
      },
      [&] { return package_with_cpack(); });
}

Comparison LargeGame::after_an_edit(int repeats) const {
  quietly(release_command());
  if (!fs::exists(project_ / "build/ZIP")) {
    package_with_cpack();
  }
  return compare(
      repeats,
      [&] {
        write_file(project_ / "main.c", read_file(project_ / "main.c") + new_constructor());
        return seconds_for([&] { quietly(release_command()); });
      },
      [&] { return package_with_cpack(); });
}

Comparison LargeGame::audit(int repeats) const {
  quietly(release_command());
  const Strings archives{project_ / "dist/large-1.0-linux-x64.tar.gz",
                         project_ / "dist/large-1.0-win64.zip"};
  Strings command{ship_script(), "verify", "--static"};
  command.append_range(archives);
  return compare(
      repeats, [&] { return seconds_for([&] { quietly(command); }); },
      [&] {
        const ScratchFolder scratch(project_.parent_path());
        return seconds_for([&] {
          for (const auto& archive : archives) {
            quietly({"cmake", "-E", "tar", "xf", archive}, scratch.path());
          }
        });
      });
}

}  // namespace ship::bench
