#pragma once

#include "deps/stack.hpp"

// The baseline: each library's own CMake build in Release, then the game's, then CPack.
namespace ship::bench {

class StockBuild {
 public:
  StockBuild(const Project& project, const Target& target, const fs::path& folder);

  /// Empties the folder, and hands it what is not counted against the baseline: the sources, the
  /// unpacked compiler, tools and sysroot, and the libraries that have no CMake build of their own.
  /// Ship's cache must hold them.
  void prepare();
  void build_from_nothing() const;
  void rebuild() const;

  fs::path archive() const;

 private:
  Stack plan() const;
  void configure(const Stack& stack, const fs::path& source, const fs::path& build,
                 Table variables) const;

  const Project* project_;
  Target target_;
  std::optional<Toolchain> toolchain_;  ///< Set by prepare(), so that rebuild() does not plan.
  fs::path folder_;
  fs::path prefix_ = folder_ / "prefix";
  fs::path game_ = folder_ / "game";
};

}  // namespace ship::bench
