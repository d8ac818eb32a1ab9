#pragma once

#include "measure.hpp"

namespace ship::bench {

/// The rows that release a tiny program with 1 GB of data, for linux-x64 and win64.
class LargeGame {
 public:
  explicit LargeGame(const fs::path& folder);

  /// From no build folder: against CMake, Ninja and CPack.
  Comparison first_release(int repeats) const;
  Comparison after_an_edit(int repeats) const;
  /// Of both archives: against only unpacking them.
  Comparison audit(int repeats) const;

 private:
  Strings release_command() const;
  double package_with_cpack() const;

  fs::path project_;
};

}  // namespace ship::bench
