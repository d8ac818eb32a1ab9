#pragma once

#include "measure.hpp"

namespace ship::bench {

/// The figures of releasing examples/ for four targets, with `--no-run`.
class Examples {
 public:
  explicit Examples(const fs::path& folder);

  /// hello, from an empty cache, which is nearly all the general SDL stack.
  Comparison first_game(int repeats) const;
  /// From no build folder, with that stack cached.
  Comparison cold(const std::string& name, int repeats) const;
  Comparison after_an_edit(const std::string& name, int repeats) const;

 private:
  double release(const std::string& name) const;

  fs::path folder_;
  fs::path cache_ = folder_ / "cache";
};

}  // namespace ship::bench
