#include "fetch/package_set.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <print>
#include <ranges>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/process.hpp"
#include "cache/entry.hpp"
#include "fetch/control.hpp"
#include "fetch/download.hpp"
#include "fetch/extract.hpp"
#include "fetch/mirror.hpp"
#include "fetch/resolver.hpp"
#include "fetch/substitution.hpp"

namespace ship {
namespace {

constexpr std::array merged_directories{"bin", "sbin", "lib", "lib32", "lib64", "libx32"};

struct DownloadedSet {
  std::vector<fs::path> files;
  std::vector<LockedPackage> missing_packages;
  std::string first_failure;

  Error make_error(const std::string& set_name, std::string_view remedy) const {
    return Error("cannot download {} of the packages in the set {}, such as {} {}:{}\n{}",
                 missing_packages.size(), set_name, missing_packages[0].name,
                 missing_packages[0].version, first_failure, remedy);
  }
};

DownloadedSet download_locked_packages(const std::string& set_name, const SetLock& lock) {
  std::vector<DownloadRequest> requests;
  requests.reserve(lock.packages.size());
  for (const auto& package : lock.packages) {
    requests.push_back({fs::path(package.pool_path).filename(), package.sha256, package.size,
                        get_pool_urls(package.pool_path, lock.date)});
  }
  DownloadedSet set;
  for (const auto& [package, result] :
       std::views::zip(lock.packages, download_files(set_name, requests))) {
    if (result) {
      set.files.push_back(*result);
    } else {
      set.missing_packages.push_back(package);
      set.first_failure = set.first_failure.empty() ? result.error() : set.first_failure;
    }
  }
  return set;
}

const LockedPackage* find_same_package(const SetLock& lock, const LockedPackage& package) {
  const auto found = std::ranges::find_if(lock.packages, [&](const LockedPackage& other) {
    return other.name == package.name && other.get_architecture() == package.get_architecture();
  });
  return found == lock.packages.end() ? nullptr : &*found;
}

/// For example "ccache 4.11-1 -> 4.11-2" for each package that differs.
Strings describe_changes(const SetLock& before, const SetLock& after) {
  Strings changes;
  for (const auto& package : after.packages) {
    const LockedPackage* previous = find_same_package(before, package);
    if (previous == nullptr || *previous != package) {
      changes.push_back(std::format("{} {} -> {}", package.name,
                                    previous != nullptr ? previous->version : "(none)",
                                    package.version));
    }
  }
  for (const auto& package : before.packages) {
    if (find_same_package(after, package) == nullptr) {
      changes.push_back(std::format("{} {} -> (none)", package.name, package.version));
    }
  }
  return changes;
}

/// A set's files, and the record in the cache of the revisions that were downloaded for its lock.
class LoadedSet {
 public:
  LoadedSet(const std::string& name, const fs::path& directory)
      : name_(name),
        definition_(read_set_definition(directory / (name + ".toml"))),
        lock_(read_matching_lock(directory / (name + ".lock"))),
        record_("downloads", "set-" + name, format_set_lock(lock_)) {}

  const SetDefinition& get_definition() const { return definition_; }
  const SetLock& get_lock() const { return lock_; }

  SetLock get_used_lock() const {
    SetLock used = read_record();
    if (used.packages != lock_.packages && is_substitution_refused()) {
      // Another mirror may have the locked revisions.
      if (const auto set = download_locked_packages(name_, lock_); !set.missing_packages.empty()) {
        throw set.make_error(name_, strict_remedy);
      }
      record_.remove();
      used = read_record();
    }
    if (used.packages != lock_.packages) {
      announce_substitution(std::format(
          "the set {} uses Debian's current revisions, since its locked ones are on no server: {}. "
          "`ship update {}` locks them",
          name_, join(describe_changes(lock_, used), ", "), name_));
    }
    return used;
  }

  std::vector<fs::path> download() const {
    const DownloadedSet set = download_locked_packages(name_, get_used_lock());
    if (!set.missing_packages.empty()) {
      // Keys may have been computed from the record, so only the next run can choose again.
      record_.remove();
      throw set.make_error(name_, "Check the network, and run the command again.");
    }
    return set.files;
  }

 private:
  static constexpr const char* strict_remedy =
      "--strict refuses any other revision: name a mirror that has these with --mirror, or run "
      "`ship update`.";

  SetLock read_matching_lock(const fs::path& file) const {
    SetLock lock = fs::exists(file) ? read_set_lock(file) : SetLock{};
    if (lock.selection_hash != definition_.get_selection_hash()) {
      throw Error("{} is missing or does not match {}; run `ship update {}`", file.string(),
                  definition_.file.filename().string(), name_);
    }
    return lock;
  }

  SetLock read_record() const {
    record_.ensure([&](const fs::path& output_directory, const fs::path&) {
      const DownloadedSet set = download_locked_packages(name_, lock_);
      write_file(output_directory / "used.lock",
                 format_set_lock(set.missing_packages.empty() ? lock_ : download_substitute(set)));
    });
    return read_set_lock(record_.path() / "used.lock");
  }

  /// The whole set is replaced, since its packages depend on each other's exact versions.
  SetLock download_substitute(const DownloadedSet& failed) const {
    if (!definition_.allow_substitution || is_substitution_refused()) {
      throw failed.make_error(name_,
                              definition_.allow_substitution ? strict_remedy : network_remedy);
    }
    SetLock current;
    try {
      current = resolve_current_lock(definition_);
    } catch (const Error& error) {
      throw failed.make_error(name_, error.what());
    }
    // If the index lists a file that failed, or an older revision, the mirror is at fault.
    for (const auto& locked : lock_.packages) {
      if (const LockedPackage* package = find_same_package(current, locked)) {
        const auto order = compare_debian_versions(package->version, locked.version);
        if (std::is_lt(order) ||
            (std::is_eq(order) && std::ranges::contains(failed.missing_packages, locked))) {
          throw failed.make_error(
              name_,
              std::format("The mirror's index has {} {}, which is no newer than the lock. {}",
                          package->name, package->version, network_remedy));
        }
      }
    }
    if (const auto set = download_locked_packages(name_, current); !set.missing_packages.empty()) {
      throw set.make_error(name_, network_remedy);
    }
    return current;
  }

  std::string name_;
  SetDefinition definition_;
  SetLock lock_;
  CacheEntry record_;
};

std::string map_package_path(const SetDefinition& definition, const std::string& path) {
  const bool is_merged = definition.merged_usr &&
                         std::ranges::contains(merged_directories, path.substr(0, path.find('/')));
  if (is_merged && !path.contains('/')) {
    return {};
  }
  std::string mapped = is_merged ? "usr/" + path : path;
  return matches_any(mapped, definition.excluded_paths) &&
                 !matches_any(mapped, definition.included_paths)
             ? ""
             : mapped;
}

}  // namespace

PackageSet::PackageSet(std::string_view name, fs::path directory)
    : name_(name), directory_(std::move(directory)) {}

void PackageSet::download() const { LoadedSet(name_, directory_).download(); }

std::vector<LockedPackage> PackageSet::get_packages() const {
  return LoadedSet(name_, directory_).get_used_lock().packages;
}

std::string PackageSet::get_key() const {
  const LoadedSet set(name_, directory_);
  const SetDefinition& definition = set.get_definition();
  std::string text =
      std::format("{}\n{}\n{}\n", definition.merged_usr, join(definition.excluded_paths, " "),
                  join(definition.included_paths, " "));
  for (const auto& package : set.get_used_lock().packages) {
    text += package.sha256;
  }
  return sha256(text);
}

bool PackageSet::is_substituted() const {
  const LoadedSet set(name_, directory_);
  return set.get_used_lock().packages != set.get_lock().packages;
}

void PackageSet::extract(const fs::path& directory) const {
  const LoadedSet set(name_, directory_);
  const std::vector<fs::path> files = set.download();
  for (const char* name : merged_directories) {
    if (set.get_definition().merged_usr && !fs::exists(directory / name)) {
      fs::create_directories(directory / "usr" / name);
      fs::create_directory_symlink(fs::path("usr") / name, directory / name);
    }
  }
  extract_debian_packages(files, directory, [&](const std::string& path) {
    return map_package_path(set.get_definition(), path);
  });
}

bool PackageSet::update_lock() const {
  const fs::path file = directory_ / (name_ + ".lock");
  const SetLock previous = fs::exists(file) ? read_set_lock(file) : SetLock{};
  const SetLock current = resolve_current_lock(read_set_definition(directory_ / (name_ + ".toml")));
  if (current.packages == previous.packages && current.selection_hash == previous.selection_hash) {
    return false;
  }
  if (current.date < previous.date && current.selection_hash == previous.selection_hash) {
    throw Error(
        "{} is dated {}, but the mirror's index only {}; name a current mirror with --mirror",
        file.string(), previous.date, current.date);
  }
  write_file(file, format_set_lock(current));
  for (const auto& change : describe_changes(previous, current)) {
    std::println("{}: {}", name_, printable(change));
  }
  return true;
}

}  // namespace ship
