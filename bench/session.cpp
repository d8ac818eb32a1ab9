#include "session.hpp"

#include <unistd.h>

#include <algorithm>
#include <format>
#include <fstream>
#include <thread>

#include "archive/archive.hpp"
#include "base/error.hpp"

namespace ship::bench {
namespace {

using namespace std::chrono_literals;

/// The words of one of its files in /proc.
Strings words_about(const Process& process, std::string_view file) {
  std::ifstream stream(std::format("/proc/{}/{}", process.id(), file));
  return {std::istream_iterator<std::string>(stream), {}};
}

double processor_seconds(const Process& process) {
  constexpr std::size_t user_ticks = 13;
  const Strings words = words_about(process, "stat");
  return (std::stod(words.at(user_ticks)) + std::stod(words.at(user_ticks + 1))) /
         static_cast<double>(sysconf(_SC_CLK_TCK));
}

Comparison load_of(const Process& process, int repeats) {
  return alone(repeats, [&] {
    const double before = processor_seconds(process);
    const double seconds = seconds_for([] { std::this_thread::sleep_for(4s); });
    return 100 * (processor_seconds(process) - before) / seconds;
  });
}

double peak_megabytes(const Process& process) {
  const Strings words = words_about(process, "status");
  const auto label = static_cast<std::size_t>(std::ranges::find(words, "VmHWM:") - words.begin());
  return std::stod(words.at(label + 1)) * 1024 / 1e6;
}

}  // namespace

PlayerSession::PlayerSession(const fs::path& folder) : folder_(folder / "session") {
  quietly({ship_script(), "release", "--no-run", "--target", "linux-x64", "--project",
           source_folder(), "--out", folder_ / "dist"});
  top_ = unpack_archive(archive_in(folder_ / "dist", {target_named("linux-x64"), false}), folder_);
}

Command PlayerSession::game(const Strings& arguments) const {
  Command command{
      {top_ / "cliffhop"},
      folder_,
      Environment{
          {"HOME", folder_}, {"DISPLAY", display_.display()}, {"SDL_AUDIODRIVER", "dummy"}}};
  command.arguments.append_range(arguments);
  return command;
}

void PlayerSession::await_picture(Process& process) const {
  const auto limit = std::chrono::steady_clock::now() + 30s;
  while (!process.wait_for(2ms) && std::chrono::steady_clock::now() < limit) {
    if (const auto window = display_.main_window();
        window && display_.picture_of(*window).has_several_colours()) {
      return;
    }
  }
  throw Error("the game showed no picture:\n{}", process.errors());
}

Comparison PlayerSession::first_frame(int repeats) const {
  return alone(repeats, [&] {
    std::optional<Process> process;
    return 1000 * seconds_for(
                      [&] { await_picture(process.emplace(game({}), Process::Output::captured)); });
  });
}

Comparison PlayerSession::title_load(int repeats) const {
  Process process(game({}), Process::Output::captured);
  await_picture(process);
  return load_of(process, repeats);
}

Comparison PlayerSession::pause_load(int repeats) const {
  Process process(game({"meadow", "--verbose"}), Process::Output::captured);
  await_picture(process);
  display_.press_key(display_.main_window().value_or(XWindow()), "Escape");
  std::this_thread::sleep_for(1s);
  if (!process.errors().contains("Resume")) {
    throw Error("the game did not pause:\n{}", process.errors());
  }
  return load_of(process, repeats);
}

Comparison PlayerSession::peak_memory() const {
  double most = 0;
  for (const auto& line : split(read_file(top_ / "data/campaign.txt"), "\n")) {
    if (!line.starts_with('#')) {
      Process process(game({fs::path(split(line, " ").at(0)).stem()}), Process::Output::captured);
      await_picture(process);
      std::this_thread::sleep_for(1s);
      most = std::max(most, peak_megabytes(process));
    }
  }
  return {{{most}}};
}

}  // namespace ship::bench
