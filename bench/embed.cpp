#include "embed.hpp"

#include <algorithm>
#include <format>
#include <random>

#include "base/error.hpp"

namespace ship::bench {
namespace {

constexpr std::string_view with_ship_embed = R"(
  include("${SHIP_SOURCE}/cmake/ShipEmbed.cmake")
  ship_embed(program NAME pack DIRECTORY data))";

constexpr std::string_view with_xxd = R"(
  file(GLOB names CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/data" data/*)
  foreach(name IN LISTS names)
    add_custom_command(OUTPUT ${name}.cpp DEPENDS data/${name}
      COMMAND xxd -i -n ${name} "${PROJECT_SOURCE_DIR}/data/${name}" ${name}.cpp)
    target_sources(program PRIVATE ${name}.cpp)
  endforeach())";

double seconds_to_embed(const fs::path& parent, std::string_view method, std::size_t files,
                        std::size_t mebibytes) {
  const ScratchFolder scratch(parent);
  const fs::path& project = scratch.path();
  write_file(project / "main.cpp", "int main() {}\n");
  write_file(project / "CMakeLists.txt",
             std::format("cmake_minimum_required(VERSION 4.4)\nproject(embed CXX)\n"
                         "add_executable(program main.cpp){}\n",
                         method));
  fs::create_directory(project / "data");
  quietly({"cmake", "-GNinja", "-Bbuild", "-DSHIP_SOURCE=" + source_folder().string()}, project);
  quietly({"ninja"}, project / "build");

  std::string bytes((mebibytes << 20) / files, '\0');
  std::minstd_rand random(files);
  for (std::size_t file = 0; file < files; ++file) {
    std::ranges::generate(bytes, [&] { return static_cast<char>(random()); });
    write_file(project / "data" / std::format("file{}", file), bytes);
  }
  const double seconds = seconds_for([&] { quietly({"ninja"}, project / "build"); });
  if (fs::file_size(project / "build/program") < files * bytes.size()) {
    throw Error("the program does not hold the data");
  }
  return seconds;
}

}  // namespace

Comparison embedding(const fs::path& folder, int repeats) {
  return compare(
      repeats, [&] { return seconds_to_embed(folder, with_ship_embed, 200, 8); },
      [&] { return seconds_to_embed(folder, with_xxd, 200, 8); });
}

Comparison embedding_at_scale(const fs::path& folder, int repeats) {
  return compare(
      repeats, [&] { return seconds_to_embed(folder, with_ship_embed, 5000, 256) / 256; },
      [&] { return seconds_to_embed(folder, with_ship_embed, 200, 8) / 8; });
}

}  // namespace ship::bench
