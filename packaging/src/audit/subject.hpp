#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "audit/contents.hpp"
#include "audit/policy.hpp"
#include "manifest/manifest.hpp"

namespace ship {

/// A library that a binary asks for, and what the archive has by that name.
struct Need {
  std::string name;
  const Item* bundled = nullptr;
  bool on_search_path = false;  ///< The loader would look where the bundled one is.
};

/// All that the checks look at: the contents, and how a loader would connect them.
class Subject {
 public:
  explicit Subject(const fs::path& archive_or_folder);
  Subject(const Subject&) = delete;
  Subject& operator=(const Subject&) = delete;

  Contents contents;
  std::optional<Manifest> manifest;
  std::string manifest_damage;
  std::optional<Target> target;
  Policy policy;
  std::vector<const Item*> programs;  ///< Likeliest first.
  std::vector<const Item*> binaries;  ///< The programs and libraries that are for the target.

  std::string glibc_floor() const;
  /// Why a check that needs the manifest cannot run.
  std::string why_no_manifest() const;
  Need find_library(const Item& user, const std::string& name) const;
  /// All that loading a binary loads, in the loader's order.
  std::vector<Need> load_order(const Item& start) const;

 private:
  void read_manifest();
  void find_binaries();
  Strings search_folders(const Item& user) const;
  /// As the target compares names.
  std::string name_key(std::string_view name) const;

  std::multimap<std::string, const Item*> items_by_name_;
  bool launcher_sets_library_path_ = false;
};

/// The pieces of a RUNPATH, the empty ones too.
Strings runpath_entries(const Binary& binary);
/// The folder in the archive that an entry names; nothing unless it starts with $ORIGIN.
std::optional<std::string> folder_from_origin(const Item& item, std::string_view entry);

}  // namespace ship
