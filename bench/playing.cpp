#include "playing.hpp"

#include <format>

namespace ship::bench {
namespace {

// Every 11 rows, two of ground with steps on them, which holding right and jumping gets along.
std::string rows_of_ground(int width, int height, std::string_view air, std::string_view ground) {
  std::string text;
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column) {
      text += row % 11 < (column % 16 < 10 ? 9 : 8) ? air : ground;
    }
    text += "\n";
  }
  return text;
}

}  // namespace

Playing::Playing(const fs::path& folder) : folder_(folder / "game") {
  quietly({"cmake", "--preset", "linux-x64-embedded", "-B", folder_, "-DCLIFFHOP_BUILD_BENCH=ON"},
          source_folder());
  quietly({"ninja", "game_timer"}, folder_);
}

std::string Playing::classic_map(int width, int height) const {
  const fs::path file = folder_ / std::format("{}x{}.map", width, height);
  write_file(file, rows_of_ground(width, height, "0 ", "1 "));
  return file;
}

std::string Playing::text_folder(int width, int height) const {
  const fs::path folder = folder_ / std::format("{}x{}", width, height);
  write_file(folder / "map.txt", rows_of_ground(width, height, " ", "#"));
  write_file(folder / "metadata.txt", "start 1 1\n");
  return folder;
}

Measurement Playing::timer(const Strings& arguments, double share) const {
  Command command{{folder_ / "game_timer"}};
  command.arguments.append_range(arguments);
  return [=] { return std::stod(output_of(command)) * share; };
}

Comparison Playing::wide_frame(int repeats) const {
  const std::string map = classic_map(37'000);
  return compare(repeats, timer({"frame", map}), timer({"every-tile", map}));
}

Comparison Playing::frame_at_scale(int repeats) const {
  return compare(repeats, timer({"frame", classic_map(37'000)}), timer({"frame", classic_map(37)}));
}

Comparison Playing::figure(const std::string& kind, const std::string& level, int repeats) const {
  return alone(repeats, timer({kind, level}));
}

Comparison Playing::tick_at_scale(int repeats) const {
  return compare(repeats, timer({"crowd", "10000"}, 0.1), timer({"crowd", "1000"}));
}

}  // namespace ship::bench
