#include "release/release.hpp"

#include <algorithm>
#include <deque>
#include <format>
#include <future>
#include <print>
#include <ranges>
#include <set>

#include "archive/piece.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "fetch/substitution.hpp"
#include "game/build.hpp"
#include "game/diagnostics.hpp"
#include "game/provenance.hpp"
#include "game/version.hpp"
#include "prove/verify.hpp"
#include "release/dependency_steps.hpp"
#include "release/host.hpp"
#include "release/reproducible.hpp"
#include "release/steps.hpp"

namespace ship {
namespace {

void check_signing_key(const PublishOptions& options) {
  if (!options.signing_key.empty() && !fs::exists(options.signing_key)) {
    throw Error("{}: no such key; `minisign -G` makes one", options.signing_key.string());
  }
}

void check_host(const ReleaseOptions& options) {
  check_signing_key(options.publishing);

  std::set<std::string> limits;
  for (const Variant& variant : options.variants) {
    for (const auto& limit : options.run ? host_limits(variant.target) : Strings()) {
      if (options.publishing.strict) {
        throw Error("--strict needs every check to run. {}", limit);
      }
      if (limits.insert(limit).second) {
        std::println("Note: {}", limit);
      }
    }
  }
}

// CMake's lists, Ninja's files and search paths have no way to hold these.
void check_path(const fs::path& folder, std::string_view remedy) {
  if (const auto at = folder.string().find_first_of(";:\\\"|<>\n"); at != std::string::npos) {
    throw Error("{}: CMake cannot build in a path with '{}' in it; {}", folder.string(),
                folder.string()[at], remedy);
  }
}

void fetch_for(const Project& project, const std::vector<Wishes>& all_wishes, bool strict) {
  check_path(project.folder, "move the project");
  check_path(cache_folder(), "set SHIP_CACHE to another");
  for (const Source* source : fetch_all(project.recipes, all_wishes)) {
    const std::string version = fetched_version(*source);
    if (version == source->version) {
      continue;
    }
    if (strict) {
      throw Error("{}: Debian has replaced {} {} with {}; put that version in the lock",
                  source->locked_at, source->name, source->version, version);
    }
    std::println("Note: Debian has replaced {} {} with {}, a newer revision of the same source.",
                 source->name, source->version, version);
  }
}

void check_clean_and_tagged(const SourceTree& sources) {
  if (!sources.changes.empty()) {
    throw Error("--strict refuses a dirty tree; these differ from the commit: {}",
                format_path_list(sources.changes));
  }
  if (sources.tags.empty()) {
    throw Error("--strict refuses an untagged tree; commit it and tag it with `git tag vVERSION`");
  }
}

void report_omitted_paths(const Pipeline& pipeline, const SourceTree& sources) {
  const fs::path listing = pipeline.folder / "logs/omitted.txt";
  Strings paths;
  for (const fs::path path : sources.omitted_paths) {
    paths.push_back(path.lexically_relative(sources.project_directory));
  }
  write_file(listing, join(paths, "\n") + "\n");
  if (!paths.empty()) {
    std::println("{}", printable(std::format("Left out, since git ignores them: {}.\nTo release "
                                             "any, name it in include in ship.toml. "
                                             "All are listed in {}.",
                                             format_path_list(paths), listing.string())));
  }
}

void check_sources_unchanged(const SourceTree& before, const SourceTree& after) {
  if (after.commit != before.commit || after.tags != before.tags || !after.changes.empty()) {
    throw Error(
        "{} changed during the release, which began from a clean tree, so nothing was "
        "published; start it again",
        after.changes.empty() ? "HEAD or its tags" : format_path_list(after.changes));
  }
}

/// Prints each message once, however many targets gave it. Returns true if a source changed.
bool print_diagnostics(const Pipeline& pipeline, const std::vector<Variant>& variants) {
  std::set<std::string> messages;
  bool has_source_changed = false;
  for (const Variant& variant : variants) {
    const Diagnostics diagnostics = read_diagnostics(output_folder(pipeline, variant));
    messages.insert_range(diagnostics.notes);
    messages.insert_range(diagnostics.strict_violations);
    messages.insert_range(diagnostics.source_changes);
    has_source_changed |= !diagnostics.source_changes.empty();
  }
  for (const auto& message : messages) {
    std::println("Note: {}", printable(message));
  }
  return has_source_changed;
}

Dist build_all(const Pipeline& pipeline, const Project& project,
               const std::vector<Variant>& variants) {
  std::deque<GameBuild> games;  // The steps refer to them.
  Steps steps;
  Strings goals;
  // Windows takes longest, so it starts first.
  for (const Variant& variant : variants | std::views::reverse) {
    games.push_back(game_in(pipeline, project, variant));
    std::ranges::move(release_steps(pipeline, games.back()), std::back_inserter(steps));
    goals.push_back(steps.back().name);
  }
  run_graph(pipeline, steps, goals);
  forget_unused_pieces(pipeline.pieces());

  Dist dist;
  for (const Variant& variant : variants) {
    const fs::path out = output_folder(pipeline, variant);
    dist.products.push_back({parse_record(read_file(out / record_file))});
    dist.products.back().add_files(out, evidence_folder(pipeline, variant));
  }
  return dist;
}

void print_summary(const Dist& dist, const fs::path& out) {
  std::size_t width = 0;
  for (const Product& product : dist.products) {
    width = std::max(width, product.record.archive.size());
  }
  std::string text = std::format("\n{:<{}}  {:>13}  checks\n", "archive", width, "bytes");
  std::set<std::string> not_run;
  for (const Product& product : dist.products) {
    const int count = product.report.count(Status::not_run);
    text += std::format("{:<{}}  {:>13}  {} passed{}\n", product.record.archive, width,
                        with_commas(product.record.size), product.report.count(Status::passed),
                        count == 0 ? "" : std::format(", {} not run", count));
    for (const Check& check : product.report.checks) {
      if (check.status == Status::not_run) {
        not_run.insert(check.detail);
      }
    }
  }
  for (const auto& reason : not_run) {
    text += std::format("Not run: {}\n", reason);
  }
  if (dist.record.dirty || !dist.record.tagged) {
    text += std::format("The manifest marks the source as {}.\n", !dist.record.dirty ? "untagged"
                                                                  : dist.record.tagged
                                                                      ? "dirty"
                                                                      : "untagged and dirty");
  }
  text += std::format("They are in {}, with index.html and report/report.txt.\n", out.string());
  if (!dist.record.itch.empty()) {
    text += "\nTo upload to itch.io:\n";
    for (const Product& product : dist.products) {
      const ArchiveRecord& record = product.record;
      text += std::format(
          "  butler push {} {} --userversion {}\n", shell_quoted((out / record.archive).string()),
          shell_quoted(dist.record.itch + ":" + record.variant()), shell_quoted(record.version));
    }
  }
  std::print("{}", printable(text));
}

void fill_cache(const Project& project, const Wishes& wishes, const std::string& scope,
                const fs::path& binary_dir, int jobs) {
  require_host_programs(project.folder);
  fetch_for(project, {wishes}, false);

  const Pipeline pipeline{project.folder, binary_dir / "ship/dependencies", jobs};
  const Stack stack = plan_stack(project.recipes, wishes);
  Strings goals;
  const Steps steps = stack_steps(pipeline, stack, scope, goals);
  run_graph(pipeline, steps, goals);
}

}  // namespace

void release(ReleaseOptions options) {
  if (options.publishing.strict && !options.run) {
    throw UsageError("--strict needs every check to run, so it cannot go with --no-run");
  }
  const Project project = load_project(options.project_folder);
  const Settings& first = project.settings(options.variants.at(0));
  if (project.source.empty() && !fs::exists(project.folder / first.subfolder / "CMakeLists.txt")) {
    throw Error(
        "{} has no CMakeLists.txt; name the game's folder with --project, or a folder below "
        "with subfolder in ship.toml",
        (project.folder / first.subfolder).string());
  }
  fs::path& out = options.publishing.out;
  out = fs::weakly_canonical(out.empty() ? project.folder / "dist" : fs::absolute(out));
  require_host_programs(project.folder);
  auto epoch = std::async(std::launch::async, release_epoch, project.folder);
  const std::vector<fs::path> outputs{out, project.folder / "dist", project.folder / "build/ship",
                                      cache_folder()};
  const SourceTree sources = scan_sources(project.folder, project.include, outputs);
  if (options.publishing.strict) {
    check_clean_and_tagged(sources);
  }
  check_host(options);
  if (options.variants.at(0).embedded && first.embedded_data.empty()) {
    std::print(
        "Note: ship.toml names no data in [embedded], so installed files stay beside the "
        "program.\n");
  }

  std::vector<Wishes> wishes;
  wishes.reserve(options.variants.size());
  for (const Variant& variant : options.variants) {
    wishes.push_back(wishes_of(project, variant));
  }
  fetch_for(project, wishes, options.publishing.strict);
  for (const Variant& variant : options.run ? options.variants : std::vector<Variant>()) {
    const Settings& settings = project.settings(variant);
    download_test_systems(variant.target,
                          {settings.window, !settings.sdl.empty(), settings.needs, settings.glibc});
  }

  Pipeline pipeline{project.folder, project.folder / "build/ship", options.jobs, options.run,
                    epoch.get()};
  const FileLock lock(pipeline.folder / "lock");
  write_if_changed(pipeline.folder / ".gitignore", "*\n");
  pipeline.set_sources(sources);
  report_omitted_paths(pipeline, sources);
  Dist dist = build_all(pipeline, project, options.variants);
  if (options.check_reproducible) {
    check_reproducible(dist, pipeline, [&](const Pipeline& second) {
      return build_all(second, project, options.variants);
    });
  }
  if (sources.is_clean()) {
    check_sources_unchanged(sources, scan_sources(project.folder, project.include, outputs));
  }
  const bool has_source_changed = print_diagnostics(pipeline, options.variants);

  for (Product& product : dist.products) {
    product.record.strict_violations.append_range(get_announced_substitutions());
  }

  const ArchiveRecord& game = dist.products.at(0).record;
  dist.record = {
      .commit = sources.commit,
      .dirty = !sources.changes.empty() || has_source_changed,
      .tagged = find_tagged_version(sources.tags, game.name, game.version) == game.version,
      .source_hash =
          sha256(sources.compute_hash() + game.version + read_file(share_folder() / "lock.toml")),
      .itch = project.itch};
  publish(dist, options.publishing);
  print_summary(dist, out);
}

void merge(const std::vector<fs::path>& folders, const PublishOptions& options) {
  check_signing_key(options);
  Dist whole;
  std::map<std::string, Table> files_by_variant;
  for (const fs::path& folder : folders) {
    const Dist part = read_dist(folder);
    if (!whole.products.empty() && part.record.source_hash != whole.record.source_hash) {
      throw Error("{} and {} were released from different sources; release both from one commit",
                  folders[0].string(), folder.string());
    }
    const bool is_dirty = whole.record.dirty || part.record.dirty;
    whole.record = part.record;
    whole.record.dirty = is_dirty;
    for (const Product& product : part.products) {
      const auto [known, added] =
          files_by_variant.emplace(product.record.variant(), product.record.files);
      if (added) {
        whole.products.push_back(product);
      } else if (known->second != product.record.files) {
        throw Error("{} holds another {} than an earlier folder; leave one out", folder.string(),
                    product.record.archive);
      }
    }
  }
  if (whole.products.empty()) {
    throw Error("these folders hold no archives");
  }
  publish(whole, options);
  print_summary(whole, options.out);
}

void provide(const fs::path& project_folder, const Variant& variant, const fs::path& binary_dir,
             int jobs) {
  const Project project = load_project(project_folder);
  fill_cache(project, wishes_of(project, variant), variant.name(), binary_dir, jobs);
  const GameBuild game(project, variant, binary_dir);
  if (!project.source.empty() || game.settings.copy_source || !game.settings.patches.empty()) {
    throw Error(
        "ship.toml asks for a locked, patched or copied source; only `ship release` does that");
  }
  write_settings(game);
}

void provide_for_host(const fs::path& project_folder, const Strings& libraries,
                      const fs::path& binary_dir, int jobs) {
  const Project project = load_project(project_folder);
  const Wishes wishes = host_wishes(project.recipes, libraries);
  fill_cache(project, wishes, host_scope(libraries), binary_dir, jobs);
  write_settings(binary_dir, {{"SHIP_PREFIX", plan_stack(project.recipes, wishes).prefix.path()}});
}

}  // namespace ship
