#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/process.hpp"
#include "deps/toolchain.hpp"
#include "project/project.hpp"

namespace ship::bench {

/// The repeats of one figure. Less is better.
struct Samples {
  std::vector<double> values;

  double median() const;
  /// The greatest less the least.
  double spread() const;
};

struct Comparison {
  Samples ours;
  Samples baseline;  ///< Empty for a figure that has none.

  double ratio() const { return baseline.median() / ours.median(); }
};

using Measurement = std::function<double()>;

/// Takes turns, so that a change in the machine's speed falls on both.
Comparison compare(int repeats, const Measurement& ours, const Measurement& baseline);
Comparison alone(int repeats, const Measurement& ours);

double seconds_for(const std::function<void()>& work);
/// Runs a program that must succeed, and drops its output.
void quietly(const Strings& arguments, const fs::path& folder = {});
/// The same, with `toolchain`'s locked compilers and build tools first on PATH.
void run_with_toolchain(const Toolchain& toolchain, const Strings& arguments,
                        const fs::path& working_directory = {});
/// Configures a Ninja build with `toolchain`'s CMake file and the cache entries `variables`.
void configure_with_toolchain(const Toolchain& toolchain, const fs::path& source_directory,
                              const fs::path& build_directory, const Table& variables);

fs::path source_folder();
fs::path ship_script();
fs::path archive_in(const fs::path& dist, const Variant& variant);
/// Gives a cache the project's downloads, through the user's so that they are fetched only once.
void fetch_into(const fs::path& cache, const Project& project);

/// A line of C or C++, different each time, that the linker cannot drop.
std::string new_constructor();
/// The files for the repeats lie evenly through the list, so that none is chosen for being quick.
const std::string& spread_over(const Strings& files, std::size_t repeat, int repeats);

}  // namespace ship::bench
