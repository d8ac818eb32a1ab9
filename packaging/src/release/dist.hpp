#pragma once

#include <map>
#include <vector>

#include "base/files.hpp"
#include "manifest/report.hpp"
#include "release/record.hpp"

namespace ship {

/// A proven archive and all that goes out with it.
struct Product {
  ArchiveRecord record;
  Report report;
  std::map<std::string, fs::path> files;  ///< Where each now is, by its path in dist/.

  /// Its folder of evidence in dist/.
  std::string evidence() const { return "report/" + record.variant() + "/"; }
  void add_files(const fs::path& folder, const fs::path& evidence_folder);
};

struct Dist {
  ReleaseRecord record;  ///< Without its archives.
  std::vector<Product> products;
};

/// What a release left in a folder. Throws if any of it is missing or has changed.
Dist read_dist(const fs::path& folder);

struct PublishOptions {
  fs::path out;
  fs::path signing_key;  ///< Unsigned if empty.
  bool strict = false;
};

/// Makes the last checks, those across targets. Only if they pass does it change the folder, by
/// renames, checksums last. Archives there from the same sources stay; Ship's own stale files go.
void publish(Dist& dist, const PublishOptions& options);

}  // namespace ship
