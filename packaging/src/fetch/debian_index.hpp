#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "fetch/package_set.hpp"

namespace ship {

/// The Packages or Sources file of a suite's main component.
class DebianIndex {
 public:
  /// The mirror's current index, authenticated by the suite's signed InRelease file.
  /// `architecture` may be "source".
  static std::shared_ptr<const DebianIndex> download(const std::string& suite,
                                                     const std::string& architecture);

  DebianIndex(std::string text, std::string lock_date);
  DebianIndex(const DebianIndex&) = delete;
  DebianIndex& operator=(const DebianIndex&) = delete;
  ~DebianIndex() = default;

  /// When the snapshot archive had this index, in its notation: "20261030T140801Z".
  const std::string& get_lock_date() const { return lock_date_; }
  /// The paragraph of package `name` at `preferred_version`, else at its highest; empty if none.
  std::string_view find_package(std::string_view name,
                                std::string_view preferred_version = {}) const;
  /// The names of the packages that provide the virtual package `name`, in the index's order.
  Strings find_providers(const std::string& name) const;

 private:
  std::string text_;
  std::string lock_date_;
  std::unordered_map<std::string_view, std::vector<std::string_view>> paragraphs_;
  std::unordered_map<std::string, Strings> providers_;
};

/// The .deb of a Packages paragraph, or the .dsc of a Sources paragraph.
LockedPackage parse_index_paragraph(std::string_view paragraph);
/// "libc6" for "libc6:any (>= 2.38)".
std::string get_relation_name(std::string_view relation);

}  // namespace ship
