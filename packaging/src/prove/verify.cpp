#include "prove/verify.hpp"

#include <atomic>
#include <future>

#include "archive/archive.hpp"
#include "audit/audit.hpp"
#include "prove/copy_tree.hpp"
#include "prove/proof.hpp"
#include "prove/sandbox.hpp"

namespace ship {
namespace {

struct Verified {
  Report report;
  std::optional<std::pair<std::string, std::string>> name_and_version;
};

std::string evidence_name(const fs::path& path, const Target& target) {
  std::string name = fs::canonical(path).filename();
  if (name.ends_with(target.archive_extension())) {
    name.resize(name.size() - target.archive_extension().size());
  }
  return name;
}

fs::path private_copy(const fs::path& path, const fs::path& scratch) {
  if (!fs::is_directory(path)) {
    return unpack_archive(path, scratch / "unpacked");
  }
  const fs::path source = fs::canonical(path);
  fs::path copy = scratch / "unpacked" / source.filename();
  copy_tree(source, copy, CopyMode::contents);
  return copy;
}

void add_run_checks(const fs::path& path, const VerifyOptions& options, Audit& audited) {
  Report& report = audited.report;
  if (!audited.target || audited.programs.empty()) {
    report.checks.push_back({"start", "starts", Status::not_run, "it holds no program to start"});
    return;
  }
  const std::string& guess = audited.programs.front();
  Game game{.target = *audited.target,
            .manifest = audited.manifest.value_or(Manifest{.program = guess, .start = guess}),
            .has_manifest = audited.manifest.has_value(),
            .limits = options.limits};
  if (!options.run) {
    list_run_checks(game, "only an audit was asked for", report);
    return;
  }
  const Workspace workspace;
  game.scratch = workspace.path();
  game.files = private_copy(path, game.scratch);
  const fs::path evidence = options.evidence.empty() ? game.scratch / "evidence" : options.evidence;
  fs::create_directories(evidence);
  game.evidence = evidence / evidence_name(path, game.target);
  prove(game, report);
  if (options.evidence.empty()) {
    report.screenshot.clear();
  }
}

Verified verify_one(const fs::path& path, const VerifyOptions& options) {
  Audit audited;
  try {
    audited = audit(path);
  } catch (const Error& error) {
    const Finding finding{path.filename(), error.what(), "get or make the archive again"};
    return {{.subject = path.filename(),
             .checks = {
                 {"archive", "can be read and safely unpacked", Status::failed, "", {finding}}}}};
  }
  add_run_checks(path, options, audited);
  Verified verified{std::move(audited.report)};
  if (audited.manifest) {
    verified.name_and_version = {audited.manifest->name, audited.manifest->version};
  }
  return verified;
}

}  // namespace

Report verify(const fs::path& archive_or_folder, const VerifyOptions& options) {
  return verify_one(archive_or_folder, options).report;
}

std::vector<Report> verify_all(const std::vector<fs::path>& paths, const VerifyOptions& options) {
  std::vector<Verified> results(paths.size());
  std::atomic<std::size_t> next = 0;
  // A proof spends much of its time waiting, so more run at once than there are cores.
  std::vector<std::future<void>> workers(2 * std::size_t{std::thread::hardware_concurrency()});
  for (auto& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      for (std::size_t i = next++; i < paths.size(); i = next++) {
        results[i] = verify_one(paths[i], options);
      }
    });
  }
  for (auto& worker : workers) {
    worker.get();
  }

  std::vector<Report> reports;
  std::map<std::pair<std::string, std::string>, std::vector<std::size_t>> projects;
  for (Verified& verified : results) {
    if (verified.name_and_version) {
      projects[*verified.name_and_version].push_back(reports.size());
    }
    reports.push_back(std::move(verified.report));
  }
  for (const auto& [project, members] : projects) {
    std::vector<Report> group;
    for (const std::size_t member : members) {
      group.push_back(reports[member]);
    }
    compare_check_outputs(group);
    for (std::size_t i = 0; i < members.size(); ++i) {
      reports[members[i]] = group[i];
    }
  }
  return reports;
}

}  // namespace ship
