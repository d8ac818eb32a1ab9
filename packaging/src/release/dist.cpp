#include "release/dist.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <format>
#include <future>
#include <print>
#include <ranges>
#include <set>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/process.hpp"
#include "base/toml_fields.hpp"
#include "fetch/tools.hpp"
#include "prove/verify.hpp"
#include "release/page.hpp"
#include "release/previous_release.hpp"
#include "release/steps.hpp"

namespace ship {
namespace {

constexpr const char* manifest_name = "manifest.json";
constexpr const char* checksums_name = "SHA256SUMS";
constexpr const char* signature_name = "SHA256SUMS.minisig";
constexpr const char* staging_name = ".ship-staging";

std::string checksum_lines(const auto& hashes) {
  std::string text;
  for (const auto& [name, hash] : hashes) {
    text += std::format("{}  {}\n", hash, name);
  }
  return text;
}

bool stays_inside(const std::string& name) {
  return !name.starts_with('/') && !("/" + name + "/").contains("/../");
}

/// The name and hash of what Ship wrote here, so that it never removes or replaces anything else.
using Ledger = std::set<std::pair<std::string, std::string>>;

Ledger read_ledger(const fs::path& out) {
  Ledger ledger;
  for (const auto& line :
       split(fs::exists(out / owned_file_index_name) ? read_file(out / owned_file_index_name) : "",
             "\n")) {
    if (const auto gap = line.find("  ");
        gap != std::string::npos && stays_inside(line.substr(gap + 2))) {
      ledger.emplace(line.substr(gap + 2), line.substr(0, gap));
    }
  }
  return ledger;
}

Product read_product(const ArchiveRecord& record, const fs::path& folder) {
  Product product{record};
  for (const auto& [name, hash] : record.files) {
    if (!stays_inside(name) || sha256_of_file(folder / name) != hash) {
      throw Error("{}: it has changed since it was released; release it again",
                  (folder / name).string());
    }
  }
  target_named(record.target);
  product.add_files(folder, folder / product.evidence());
  return product;
}

// R9 compares archives, and so says nothing of whether this one was run.
bool ran_every_check(const ArchiveRecord& record) {
  return std::ranges::none_of(record.checks, [](const auto& check) {
    return check.first != "R9" && check.second == to_text(Status::not_run);
  });
}

ReleaseRecord read_earlier_release(const fs::path& out) {
  try {
    return parse_release_record(read_file(out / manifest_name));
  } catch (const Error&) {
    return {};
  }
}

// A release of one target leaves the others in place, as long as they are of the same sources.
void keep_earlier_products(Dist& dist, const ReleaseRecord& earlier, const fs::path& out) {
  for (const ArchiveRecord& record : earlier.archives) {
    if (record.name != dist.products.at(0).record.name) {
      throw Error("{} holds the release of another game, {}; move it, or choose another --out",
                  out.string(), record.name);
    }
    const auto remade = std::ranges::find_if(dist.products, [&](const Product& product) {
      return product.record.variant() == record.variant();
    });
    try {
      if (remade == dist.products.end() && earlier.source_hash == dist.record.source_hash &&
          !record.reads_outside_sources) {
        dist.products.push_back(read_product(record, out));
        dist.record.dirty |= earlier.dirty;
      } else if (remade != dist.products.end() && remade->record.files == record.files &&
                 remade->report.count(Status::not_run) != 0 && ran_every_check(record)) {
        // --no-run does not forget that these very bytes have been run.
        *remade = read_product(record, out);
      }
    } catch (const std::runtime_error& error) {
      std::println("Leaving out {}", printable(error.what()));
    }
  }
}

/// Returns the reports, with the comparison added.
std::vector<Report> compare_targets(const Dist& dist) {
  std::vector<Report> reports;
  std::ranges::transform(dist.products, std::back_inserter(reports), &Product::report);
  compare_check_outputs(reports);
  return reports;
}

void refuse_shortcomings(const Dist& dist, bool strict) {
  std::string problems;
  for (const Product& product : dist.products) {
    Report report = product.report;
    std::erase_if(report.checks,
                  [&](const Check& check) { return !strict && check.status != Status::failed; });
    if (const std::string text = shortcomings(report); !text.empty()) {
      problems += product.record.archive + "\n" + text;
    }
    for (const auto& violation : strict ? product.record.strict_violations : Strings()) {
      problems += std::format("{}: {}\n", product.record.archive, violation);
    }
    for (const SourceRecord& source : product.record.sources) {
      if (strict && source.version != source.locked_version) {
        problems += std::format("{} has {} {}, not the locked {}\n", product.record.archive,
                                source.name, source.version, source.locked_version);
      }
    }
  }
  if (strict && (dist.record.dirty || !dist.record.tagged)) {
    problems += std::format("the source is not a clean checkout of the tag v{}\n",
                            dist.products.at(0).record.version);
  }
  if (!problems.empty()) {
    throw Error("nothing was published{}:\n{}", strict ? " (--strict)" : "", trim(problems));
  }
}

/// Writes to `staging` whatever `out` does not already hold. Returns the hash of every file.
Table stage(const Dist& dist, const std::vector<Report>& compared, const PublishOptions& options,
            const fs::path& staging) {
  Table hashes;
  Table checksums;
  const auto add = [&](const std::string& name, std::string_view bytes) {
    hashes[name] = checksums.contains(name) ? checksums.at(name) : sha256(bytes);
    if (!holds(options.out / name, bytes)) {
      write_file(staging / name, bytes);
    }
  };

  ReleaseRecord manifest = dist.record;
  std::string report_text;
  for (const Product& product : dist.products) {
    checksums.insert(product.record.files.begin(), product.record.files.end());
    for (const auto& [name, file] : product.files) {
      add(name, MappedFile(file).bytes());
    }
    manifest.archives.push_back(product.record);
    report_text += to_text(product.report) + "\n";
  }
  add("report/report.txt", report_text);
  add("report/report.json", to_json_text(compared));
  add(manifest_name, to_text(manifest));
  add("index.html", download_page(dist, !options.signing_key.empty()));
  hashes[checksums_name] = sha256(checksum_lines(checksums));
  write_file(staging / checksums_name, checksum_lines(checksums));

  if (!options.signing_key.empty()) {
    // With a comment of our own in place of the time, the signature is repeatable.
    const ArchiveRecord& first = manifest.archives.at(0);
    Process signing({{get_tool_path("minisign"), "-S", "-s", options.signing_key, "-m",
                      staging / checksums_name, "-t", first.name + " " + first.version}},
                    Process::Output::shared);
    if (signing.wait() != 0) {
      throw Error("minisign could not sign with {}; nothing was published",
                  options.signing_key.string());
    }
    hashes[signature_name] = sha256_of_file(staging / signature_name);
  }
  return hashes;
}

// So that a power cut after a rename cannot leave an empty file under the good name.
void flush_to_disk(const fs::path& file) {
  const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
  const int result = fsync(descriptor);
  const std::string cause = std::strerror(errno);
  close(descriptor);
  if (result != 0) {
    throw Error("{}: cannot write it: {}", file.string(), cause);
  }
}

/// True if `earlier` is clean and tagged, and would lose a file, or that status, to the new
/// release.
bool replaces_tagged_release(const ReleaseRecord& earlier, const ReleaseRecord& next,
                             const Table& hashes, const fs::path& out) {
  const auto loses_a_file = [&](const ArchiveRecord& record) {
    return std::ranges::any_of(record.files, [&](const auto& file) {
      return !hashes.contains(file.first) || hashes.at(file.first) != file.second;
    });
  };
  return earlier.tagged && !earlier.dirty && !earlier.archives.empty() &&
         is_plain_name(earlier.archives[0].version) &&
         (next.dirty || !next.tagged || std::ranges::any_of(earlier.archives, loses_a_file) ||
          (fs::exists(out / signature_name) && !hashes.contains(signature_name)));
}

void keep_whole(const ReleaseRecord& release, const fs::path& staging, const fs::path& out) {
  std::set<std::string> names{owned_file_index_name};
  names.insert_range(read_ledger(out) | std::views::keys);
  std::erase_if(names, [&](const std::string& name) { return !fs::is_regular_file(out / name); });
  const std::string& version = release.archives[0].version;
  const fs::path kept =
      keep_previous_release(out, version, Strings(std::from_range, names), staging / "previous");
  std::println("Moved release {} to {}", version, printable(kept.string()));
}

/// `tagged_release` is the one in `out`, if it is to be kept.
void move_in(const Table& hashes, const fs::path& staging, const fs::path& out,
             const ReleaseRecord* tagged_release) {
  const Ledger earlier = read_ledger(out);
  const auto is_as_written = [&](const std::string& name) {
    return fs::is_regular_file(out / name) && earlier.contains({name, sha256_of_file(out / name)});
  };
  Strings names = list_files(staging);
  std::erase_if(names, [&](const std::string& name) {
    return holds(out / name, MappedFile(staging / name).bytes());
  });
  std::vector<std::future<void>> flushes;  // Side by side, they share the wait for the disk.
  for (const auto& name : names) {
    if (fs::exists(fs::symlink_status(out / name)) && !is_as_written(name)) {
      throw Error("{} is in the way, and is not as Ship wrote it; move it, or choose another --out",
                  (out / name).string());
    }
    flushes.push_back(std::async(std::launch::async, flush_to_disk, staging / name));
  }
  std::ranges::for_each(flushes, &std::future<void>::get);
  if (tagged_release != nullptr) {
    keep_whole(*tagged_release, staging, out);
  }

  // Both old and new files are ours until the end, wherever this is interrupted.
  Ledger both = earlier;
  both.insert(hashes.begin(), hashes.end());
  write_file(staging / owned_file_index_name, checksum_lines(hashes));
  for (const auto& name : names) {
    fs::create_directories((out / name).parent_path());
  }
  write_if_changed(out / owned_file_index_name, checksum_lines(both));

  std::ranges::sort(names, {}, [](const std::string& name) {
    return std::pair(name.starts_with(checksums_name), name);
  });
  for (const auto& name : names) {
    fs::rename(staging / name, out / name);
  }
  for (const auto& [name, hash] : earlier) {
    if (!hashes.contains(name) && is_as_written(name)) {
      if (!name.starts_with("report/") && tagged_release == nullptr) {
        std::println("Removing {}, of an earlier release", printable(name));
      }
      fs::remove(out / name);
      if (const fs::path folder = (out / name).parent_path(); fs::is_empty(folder)) {
        fs::remove(folder);
      }
    }
  }
  fs::rename(staging / owned_file_index_name, out / owned_file_index_name);
}

}  // namespace

void Product::add_files(const fs::path& folder, const fs::path& evidence_folder) {
  report = parse_reports(read_file(evidence_folder / report_file)).at(0);
  for (const auto& [name, hash] : record.files) {
    files[name] = folder / name;
  }
  for (const auto& name : list_files(evidence_folder)) {
    files[evidence() + name] = evidence_folder / name;
  }
}

Dist read_dist(const fs::path& folder) {
  Dist dist;
  const std::string text = read_file(folder / manifest_name);
  try {
    dist.record = parse_release_record(text);
  } catch (const Error& error) {
    throw Error("{}: {}", (folder / manifest_name).string(), error.what());
  }
  for (const ArchiveRecord& record : std::exchange(dist.record.archives, {})) {
    dist.products.push_back(read_product(record, folder));
  }
  return dist;
}

void publish(Dist& dist, const PublishOptions& options) {
  const bool is_new = fs::create_directories(options.out);
  const FileLock lock(options.out);
  const fs::path staging = options.out / staging_name;
  try {
    const ReleaseRecord earlier = read_earlier_release(options.out);
    keep_earlier_products(dist, earlier, options.out);
    std::ranges::sort(dist.products, {}, [](const Product& product) {
      return std::pair(product.record.embedded, product.record.target);
    });
    const std::vector<Report> compared = compare_targets(dist);
    for (std::size_t i = 0; i < compared.size(); ++i) {
      Product& product = dist.products[i];
      product.report = compared[i];
      product.record.checks.clear();
      for (const Check& check : product.report.checks) {
        product.record.checks[check.id] = to_text(check.status);
      }
    }
    refuse_shortcomings(dist, options.strict);

    make_empty_folder(staging);
    const Table hashes = stage(dist, compared, options, staging);
    move_in(
        hashes, staging, options.out,
        replaces_tagged_release(earlier, dist.record, hashes, options.out) ? &earlier : nullptr);
  } catch (...) {
    remove_tree(staging);
    if (is_new && fs::is_empty(options.out)) {
      fs::remove(options.out);
    }
    throw;
  }
  remove_tree(staging);
}

}  // namespace ship
