#pragma once

#include "base/process.hpp"
#include "game/build.hpp"

namespace ship {

/// What all the steps of one run share. Each is a process, so it reaches them in the environment.
struct Pipeline {
  fs::path project_folder;
  fs::path folder;  ///< The Ninja file, its logs, and a folder for each variant.
  int jobs = 1;
  bool run_archives = true;
  std::int64_t epoch = 0;
  std::string ship_hash;   ///< Of this program and its data.
  std::string input_hash;  ///< Of that, the sources, their revision and the environment.

  fs::path folder_of(const Variant& variant) const { return folder / variant.name(); }
  fs::path get_source_index() const { return folder / "sources.cbor"; }
  /// Compressed pieces of the archives.
  fs::path pieces() const { return folder / "pieces"; }
  /// Steps that compile at once.
  int compiling_steps() const { return std::min(jobs, 4); }
  /// Compilers for each step. Twice the cores in all, since configuring and linking use only one.
  int jobs_per_step() const { return std::min(jobs, 2 * jobs / compiling_steps()); }

  /// Sets both hashes, and writes the source index for the steps.
  void set_sources(const SourceTree& sources);

  /// Ours, without the variables that would change what is built, and with this pipeline.
  Environment environment() const;
  static Pipeline from_environment();
};

}  // namespace ship
