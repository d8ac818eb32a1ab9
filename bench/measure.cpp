#include "measure.hpp"

#include <algorithm>
#include <chrono>
#include <format>

#include "base/error.hpp"
#include "deps/stack.hpp"
#include "release/step_log.hpp"

namespace ship::bench {

double Samples::median() const {
  std::vector<double> sorted = values;
  std::ranges::sort(sorted);
  return (sorted.at(sorted.size() / 2) + sorted.at((sorted.size() - 1) / 2)) / 2;
}

double Samples::spread() const { return std::ranges::max(values) - std::ranges::min(values); }

Comparison compare(int repeats, const Measurement& ours, const Measurement& baseline) {
  Comparison comparison;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    comparison.ours.values.push_back(ours());
    comparison.baseline.values.push_back(baseline());
  }
  return comparison;
}

Comparison alone(int repeats, const Measurement& ours) {
  Comparison comparison;
  std::generate_n(std::back_inserter(comparison.ours.values), repeats, ours);
  return comparison;
}

double seconds_for(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void quietly(const Strings& arguments, const fs::path& folder) {
  const Outcome outcome = capture({arguments, folder});
  if (outcome.status != 0) {
    throw Error("`{}` failed:\n{}", join(arguments, " "),
                relevant_lines(outcome.output + outcome.errors));
  }
}

void run_with_toolchain(const Toolchain& toolchain, const Strings& arguments,
                        const fs::path& working_directory) {
  Strings command{"env", "PATH=" + toolchain.get_search_path() + current_environment()["PATH"],
                  "CMAKE_POLICY_VERSION_MINIMUM=3.5"};
  command.append_range(arguments);
  quietly(command, working_directory);
}

void configure_with_toolchain(const Toolchain& toolchain, const fs::path& source_directory,
                              const fs::path& build_directory, const Table& variables) {
  Strings command{"cmake", "-GNinja",       "-S",          source_directory,
                  "-B",    build_directory, "--toolchain", toolchain.file()};
  for (const auto& [name, value] : variables) {
    command.push_back(std::format("-D{}={}", name, value));
  }
  run_with_toolchain(toolchain, command);
}

fs::path source_folder() { return SOURCE_DIR; }

fs::path ship_script() { return source_folder() / "scripts/ship"; }

fs::path archive_in(const fs::path& dist, const Variant& variant) {
  for (const auto& name : list_files(dist)) {
    if (name.ends_with(std::format("-{}{}", variant.name(), variant.target.archive_extension()))) {
      return dist / name;
    }
  }
  throw Error("the release left no archive for {}", variant.name());
}

void fetch_into(const fs::path& cache, const Project& project) {
  for (const Target& target : all_targets) {
    fetch_all(project.recipes, {wishes_of(project, {target, false})});
  }
  if (!fs::exists(cache / "downloads")) {
    fs::create_directories(cache);
    fs::create_directory_symlink(cache_folder() / "downloads", cache / "downloads");
  }
}

std::string new_constructor() {
  static int count = 0;
  return std::format(
      "volatile int edit{0}; __attribute__((constructor)) static void set{0}(void) {{ edit{0} = 1; "
      "}}\n",
      ++count);
}

const std::string& spread_over(const Strings& files, std::size_t repeat, int repeats) {
  return files.at((2 * repeat + 1) * files.size() / 2 / static_cast<std::size_t>(repeats));
}

}  // namespace ship::bench
