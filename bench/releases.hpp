#pragma once

#include "measure.hpp"
#include "stock.hpp"

namespace ship::bench {

/// The rows that release a clone of the last commit, into a cache of their own.
class Releases {
 public:
  explicit Releases(const fs::path& folder);

  Comparison cold(int repeats);
  Comparison after_an_edit(int repeats);
  Comparison unchanged(int repeats);
  Comparison verification(int repeats);
  Comparison library_sizes();
  Comparison embedded_size();

 private:
  void release(const Strings& options = {}) const;
  void build_both_once();
  double rebuild_stock() const;
  fs::path archive_of(const Variant& variant) const;
  double run_stock_archives() const;
  double zipped_libraries(const fs::path& archive) const;

  fs::path folder_;
  fs::path clone_ = folder_ / "clone";
  Project project_;
  std::vector<StockBuild> stock_;
  bool is_built_ = false;
};

}  // namespace ship::bench
