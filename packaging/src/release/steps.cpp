#include "release/steps.hpp"

#include <algorithm>
#include <format>
#include <print>

#include "archive/archive.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "bundle/bundle.hpp"
#include "bundle/components.hpp"
#include "deps/sysroot.hpp"
#include "fetch/tools.hpp"
#include "game/build.hpp"
#include "game/diagnostics.hpp"
#include "game/external_inputs.hpp"
#include "game/legacy_cmake.hpp"
#include "prove/verify.hpp"
#include "release/dependency_steps.hpp"
#include "release/record.hpp"
#include "release/sbom.hpp"
#include "sources/source_copy.hpp"

namespace ship {
namespace {

constexpr std::string_view host_scope_start = "host,";

/// Beside a step's result: the hash of all that it was made from.
fs::path get_key_file(const fs::path& result) { return fs::path(result) += ".key"; }

std::string compute_package_key(const Pipeline& pipeline, const GameBuild& game) {
  std::string inputs = pipeline.input_hash + game.stack.prefix.id() + game.stack.toolchain.key;
  for (const Recipe* recipe : game.stack.sources) {
    inputs += unpacked_entry(recipe->source).id();
  }
  // These are read from the project itself, whether or not git ignores them.
  std::vector<fs::path> files = game.settings.patches;
  files.append_range(
      std::array{game.project.folder / "ship.toml", game.project.folder / "ship.lock"});
  for (const fs::path& file : files) {
    inputs += fs::exists(file) ? sha256_of_file(file) : "absent";
  }
  return sha256(inputs);
}

bool is_package_current(const Pipeline& pipeline, const GameBuild& game) {
  const fs::path out = output_folder(pipeline, game.variant);
  const std::string key = compute_package_key(pipeline, game);
  return fs::exists(get_key_file(out)) && fs::exists(out) &&
         read_file(get_key_file(out)).starts_with(key) &&
         holds(get_key_file(out), key + sha256_of_tree(out));
}

void build(const Pipeline& pipeline, const GameBuild& game) {
  fs::remove(get_key_file(output_folder(pipeline, game.variant)));
  const std::string key = compute_package_key(pipeline, game);
  build_game(game, read_source_index(pipeline.get_source_index()), pipeline.epoch,
             pipeline.jobs_per_step());
  write_file(get_key_file(game.own_folder()), key);
}

void report_build_changes(const GameBuild& game, const SourceTree& sources) {
  if (!sources.is_clean() || game.settings.copy_source || !game.settings.patches.empty()) {
    return;
  }
  Strings changes = list_build_changes(sources, game.get_tree_directory());
  const std::vector<fs::path> updated_files = list_updated_cmake_files(game);
  std::erase_if(changes, [&](const std::string& path) {
    return std::ranges::contains(updated_files, game.get_tree_directory() / path);
  });
  if (!changes.empty()) {
    add_source_change(
        game, std::format("The build wrote {} in its copy of the sources. Have git "
                          "ignore what is generated, or set copy_source = true in ship.toml.",
                          format_path_list(changes)));
  }
}

Table list_tool_packages(const Target& target) {
  std::vector<PackageSet> sets = get_toolchain_package_sets(target);
  sets.append_range(get_tool_package_sets());
  Table hashes;
  for (const PackageSet& set : sets) {
    for (const LockedPackage& package : set.get_packages()) {
      hashes[fs::path(package.pool_path).filename()] = package.sha256;
    }
  }
  return hashes;
}

void package(const Pipeline& pipeline, const GameBuild& game) {
  const SourceTree sources = game.read_sources();
  const ParentLinks parent_links(sources.root, game.get_tree_directory());
  const fs::path out = output_folder(pipeline, game.variant);
  const fs::path work = game.own_folder() / "cpack";
  const PackingAids aids{pipeline.jobs, pipeline.pieces()};
  make_empty_folder(out);
  run({{"cpack", "-B", work, "-D",
        std::format("CPACK_SHIP_PACK_OPTIONS=--jobs;{};--pieces;{}", aids.threads,
                    aids.pieces.string())},
       game.binary_dir});

  const Identity identity = identity_of(game);
  const Manifest manifest = bundled_manifest(game);
  const std::string stem = identity.stem(game.variant);
  ArchiveRecord record{.name = identity.name,
                       .version = identity.version,
                       .title = identity.title,
                       .description = identity.description,
                       .target = manifest.target,
                       .embedded = manifest.embedded,
                       .archive = identity.archive(game.variant),
                       .requirements = requirements_of(manifest),
                       .toolchain = tool_versions(game.target())};
  fs::rename(work / record.archive, out / record.archive);
  remove_tree(work);
  record.size = fs::file_size(out / record.archive);
  if (game.settings.size_budget != 0 && record.size > game.settings.size_budget) {
    throw Error("{} is {} bytes, over its size_budget of {} in ship.toml", record.archive,
                with_commas(record.size), with_commas(game.settings.size_budget));
  }

  const std::string hash = record.files[record.archive] = sha256_of_file(out / record.archive);
  const std::string symbols = "symbols/" + stem + "-symbols.tar.gz";
  const std::string bill = "sbom/" + stem + ".cdx.json";
  write_archive(symbols_folder(game), out / symbols, pipeline.epoch, Compression::quick, aids);
  write_file(out / bill, bill_of_materials(manifest, game.project.license, hash, record.toolchain));
  for (const auto& name : {symbols, bill}) {
    record.files[name] = sha256_of_file(out / name);
  }
  if (const fs::path copyleft = get_copyleft_source_directory(game); fs::exists(copyleft)) {
    for (const auto& name : list_files(copyleft)) {
      record.files["sources/" + name] = sha256_of_file(copyleft / name);
    }
    fs::rename(copyleft, out / "sources");
  }
  for (const Recipe* recipe : game.stack.recipes()) {
    const Source& source = recipe->source;
    record.sources.push_back({source.name, fetched_version(source), source.version, source.sha256});
  }
  if (game.target().is_linux()) {
    record.sysroot = sysroot_packages(game.target());
  }
  record.tool_packages = list_tool_packages(game.target());
  report_build_changes(game, sources);
  const ExternalInputs external_inputs = find_external_inputs(game);
  record.reads_outside_sources = !external_inputs.neighboring_paths.empty();
  if (record.reads_outside_sources && sources.is_clean()) {
    add_source_change(
        game,
        std::format("The build read {}, outside the repository. Commit it, or make it a submodule.",
                    format_path_list(Strings(std::from_range, external_inputs.neighboring_paths))));
  }
  record.strict_violations = read_diagnostics(game).strict_violations;
  write_file(out / record_file, to_text(record));
  copy_diagnostics(game, out);

  const std::string key = compute_package_key(pipeline, game);
  if (!external_inputs.descriptions.empty()) {
    std::println("The next release will build this again, because {}.",
                 printable(*external_inputs.descriptions.begin()));
  } else if (holds(get_key_file(game.own_folder()), key)) {
    write_file(get_key_file(out), key + sha256_of_tree(out));
  }
}

std::string compute_checks_key(const Pipeline& pipeline, const Variant& variant) {
  const ArchiveRecord record =
      parse_record(read_file(output_folder(pipeline, variant) / record_file));
  return pipeline.ship_hash + record.files.at(record.archive) +
         sha256_of_tree(evidence_folder(pipeline, variant));
}

// A check that could not run may be able to now.
bool are_checks_current(const Pipeline& pipeline, const Variant& variant) {
  const fs::path evidence = evidence_folder(pipeline, variant);
  return fs::exists(evidence / report_file) &&
         holds(get_key_file(evidence), compute_checks_key(pipeline, variant)) &&
         (!pipeline.run_archives ||
          parse_reports(read_file(evidence / report_file)).at(0).count(Status::not_run) == 0);
}

void run_checks(const Pipeline& pipeline, const Variant& variant) {
  if (are_checks_current(pipeline, variant)) {
    std::println("The archive has the bytes that were checked last time.");
    return;
  }
  const fs::path out = output_folder(pipeline, variant);
  const fs::path evidence = evidence_folder(pipeline, variant);
  const ArchiveRecord record = parse_record(read_file(out / record_file));
  make_empty_folder(evidence);
  Report report = verify(out / record.archive, {pipeline.run_archives, evidence});
  report.subject = record.archive;
  if (report.count(Status::failed) != 0) {
    std::erase_if(report.checks, [](const Check& check) { return check.status != Status::failed; });
    throw Error("{} failed its checks:\n{}The archive is in {}, and the evidence in {}.",
                record.archive, shortcomings(report), out.string(), evidence.string());
  }
  write_file(evidence / report_file, to_json_text({report}));
  write_file(get_key_file(evidence), compute_checks_key(pipeline, variant));
}

}  // namespace

Steps release_steps(const Pipeline& pipeline, const GameBuild& game) {
  const std::string variant = game.variant.name();
  const std::string proof = pipeline.run_archives ? "verify" : "audit";
  Strings stack_results;
  Steps steps = stack_steps(pipeline, game.stack, variant, stack_results);
  steps.push_back({.name = "build-" + variant,
                   .title = "build " + variant,
                   .scope = variant,
                   .needs = stack_results,
                   .action = [&] { build(pipeline, game); },
                   .is_current = [] { return false; },
                   .compiles = true,
                   .explain = floor_explainer(game.stack.toolchain)});
  steps.push_back({.name = "package-" + variant,
                   .title = "package " + variant,
                   .scope = variant,
                   .needs = {steps.back().name},
                   .action = [&] { package(pipeline, game); },
                   .is_current = [&] { return is_package_current(pipeline, game); }});
  steps.push_back({.name = proof + "-" + variant,
                   .title = proof + " " + variant,
                   .scope = variant,
                   .needs = {steps.back().name},
                   .action = [&] { run_checks(pipeline, game.variant); },
                   .is_current =
                       [&] {
                         return is_package_current(pipeline, game) &&
                                are_checks_current(pipeline, game.variant);
                       }});
  return steps;
}

GameBuild game_in(const Pipeline& pipeline, const Project& project, const Variant& variant) {
  return {project, variant, pipeline.folder_of(variant) / "game"};
}

fs::path output_folder(const Pipeline& pipeline, const Variant& variant) {
  return pipeline.folder_of(variant) / "out";
}

fs::path evidence_folder(const Pipeline& pipeline, const Variant& variant) {
  return pipeline.folder_of(variant) / (pipeline.run_archives ? "verified" : "audited");
}

std::string host_scope(const Strings& libraries) {
  return std::string(host_scope_start) + join(libraries, ",");
}

int run_named_step(const std::string& scope, const std::string& name) {
  const Pipeline pipeline = Pipeline::from_environment();
  const Project project = load_project(pipeline.project_folder);
  const auto run_among = [&](const Steps& steps) {
    const auto step = std::ranges::find(steps, name, &Step::name);
    if (step == steps.end()) {
      throw Error("ship.toml, a lock or the toolchain changed during the release; start it again");
    }
    return run_step(pipeline, *step);
  };
  if (scope.starts_with(host_scope_start)) {
    const Strings libraries = split(scope.substr(host_scope_start.size()), ",");
    const Stack stack = plan_stack(project.recipes, host_wishes(project.recipes, libraries));
    Strings results;
    return run_among(stack_steps(pipeline, stack, scope, results));
  }
  const GameBuild game = game_in(pipeline, project, variant_named(scope));
  return run_among(release_steps(pipeline, game));
}

}  // namespace ship
