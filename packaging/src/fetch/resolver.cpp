#include "fetch/resolver.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <ranges>

#include "base/error.hpp"
#include "fetch/control.hpp"
#include "fetch/debian_index.hpp"

namespace ship {
namespace {

/// Version constraints are not evaluated: Debian keeps each suite consistent.
class Resolver {
 public:
  explicit Resolver(const SetDefinition& definition) : definition_(definition) {}

  SetLock resolve() {
    for (const auto& root : definition_.packages) {
      const std::size_t colon = root.find(':');
      const std::string name = root.substr(0, colon);
      const std::string architecture =
          colon == std::string::npos ? definition_.architecture : root.substr(colon + 1);
      if (get_index(architecture).find_package(name).empty()) {
        throw Error("{}: Debian {} has no package \"{}\" for {}; correct the name",
                    definition_.file.string(), definition_.suite, name, architecture);
      }
      select_package({name, architecture});
    }
    while (!pending_.empty()) {
      const Requirement requirement = std::move(pending_.front());
      pending_.pop_front();
      satisfy_requirement(requirement);
    }
    std::vector<LockedPackage> packages(std::from_range, selected_ | std::views::values);
    const auto duplicates = std::ranges::unique(packages);  // Architecture "all", selected twice.
    packages.erase(duplicates.begin(), duplicates.end());
    return {indexes_.begin()->second->get_lock_date(), definition_.get_selection_hash(), packages};
  }

 private:
  using PackageId = std::pair<std::string, std::string>;  ///< Name and architecture.

  struct Requirement {
    std::string dependent;
    std::string relation;
    std::vector<PackageId> candidates;
  };

  const DebianIndex& get_index(const std::string& architecture) {
    auto& index = indexes_[architecture];
    if (!index) {
      index = DebianIndex::download(definition_.suite, architecture);
    }
    return *index;
  }

  /// The packages that satisfy `relation`, in order of preference.
  std::vector<PackageId> find_candidates(const std::string& relation,
                                         const std::string& architecture) {
    const DebianIndex& index = get_index(architecture);
    std::vector<PackageId> candidates;
    for (const auto& alternative : split(relation, "|")) {
      Strings names = index.find_providers(get_relation_name(alternative));
      names.insert(names.begin(), get_relation_name(alternative));
      for (const auto& name : names) {
        const std::string_view paragraph = index.find_package(name);
        if (!paragraph.empty() || is_excluded(name)) {
          // A second architecture's copy of a program would overwrite the first.
          const bool is_shared = get_control_field(paragraph, "Multi-Arch") == "foreign" ||
                                 alternative.contains(":any");
          candidates.emplace_back(name, is_shared ? definition_.architecture : architecture);
        }
      }
    }
    return candidates;
  }

  bool is_excluded(const std::string& name) const {
    return matches_any(name, definition_.excluded_packages);
  }

  void select_package(const PackageId& id) {
    const std::string_view paragraph = get_index(id.second).find_package(id.first);
    if (!selected_.emplace(id, parse_index_paragraph(paragraph)).second ||
        !definition_.follow_depends) {
      return;
    }
    for (const char* field : {"Pre-Depends", "Depends"}) {
      for (const auto& relation : split(get_control_field(paragraph, field), ",")) {
        Requirement requirement{id.first, relation, find_candidates(relation, id.second)};
        // A choice waits, since another package may settle it.
        const auto position = requirement.candidates.size() > 1 ? pending_.end() : pending_.begin();
        pending_.insert(position, std::move(requirement));
      }
    }
  }

  void satisfy_requirement(const Requirement& requirement) {
    if (requirement.candidates.empty()) {
      throw Error(
          "{}: {} depends on \"{}\", which Debian {} does not have; add it to excluded_packages",
          definition_.file.string(), requirement.dependent, trim(requirement.relation),
          definition_.suite);
    }
    if (!is_excluded(requirement.candidates[0].first) &&
        std::ranges::none_of(requirement.candidates,
                             [&](const PackageId& id) { return selected_.contains(id); })) {
      select_package(requirement.candidates[0]);
    }
  }

  const SetDefinition& definition_;
  std::map<std::string, std::shared_ptr<const DebianIndex>> indexes_;
  std::map<PackageId, LockedPackage> selected_;
  std::deque<Requirement> pending_;
};

}  // namespace

SetLock resolve_current_lock(const SetDefinition& definition) {
  return Resolver(definition).resolve();
}

}  // namespace ship
