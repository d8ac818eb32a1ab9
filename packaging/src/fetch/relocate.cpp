#include "fetch/relocate.hpp"

#include "base/error.hpp"
#include "base/process.hpp"
#include "binary/binary.hpp"
#include "cache/entry.hpp"
#include "fetch/package_set.hpp"
#include "fetch/parallel.hpp"

namespace ship {
namespace {

/// Starts the locked patchelf through its own loader, since nothing can have relocated it. The
/// paths are relative because the loader would split an absolute one at a colon.
Command make_patchelf_command() {
  const PackageSet set("tools-patchelf");
  const CacheEntry entry("tools", "patchelf", set.get_key());
  entry.ensure(
      [&](const fs::path& output_directory, const fs::path&) { set.extract(output_directory); });
  return {{"usr/lib/x86_64-linux-gnu/ld-linux-x86-64.so.2", "--library-path",
           "usr/lib/x86_64-linux-gnu", "usr/bin/patchelf"},
          entry.path(),
          Environment{}};
}

/// A DT_RPATH relative to $ORIGIN. Unlike DT_RUNPATH, it also serves the libraries' dependencies.
std::string make_rpath(const Binary& binary, const fs::path& path, const std::string& triplet,
                       const Strings& extra_directories) {
  Strings directories = split(binary.runpath, ":");
  directories.append_range(extra_directories);
  directories.append_range(Strings{"usr/lib/" + triplet, "lib/" + triplet, "usr/lib"});
  for (auto& directory : directories) {
    if (!directory.starts_with('$')) {
      directory =
          "$ORIGIN" / ("/" / fs::path(directory)).lexically_relative("/" / path.parent_path());
    }
  }
  return join(directories, ":");
}

/// The options of each patchelf run that `tree`/`path` needs.
std::vector<Strings> plan_relocation(const fs::path& tree, const fs::path& final_path,
                                     const fs::path& path, const Strings& extra_directories) {
  const MappedFile file(tree / path);
  if (!file.bytes().starts_with("\177ELF")) {
    return {};
  }
  const Binary binary = read_binary(file.bytes());
  // libc.so.6 has an interpreter too. A library's own search path hides the program's.
  const bool is_program = !binary.interpreter.empty() && !binary.soname.contains(".so");
  if (!binary.target || (!is_program && binary.runpath.empty())) {
    return {};
  }
  const std::string triplet = binary.target->bits == 64 ? "x86_64-linux-gnu" : "i386-linux-gnu";
  std::vector<Strings> runs{
      {"--force-rpath", "--set-rpath", make_rpath(binary, path, triplet, extra_directories)}};
  if (is_program) {
    const fs::path loader = fs::path("lib") / triplet / fs::path(binary.interpreter).filename();
    if (!fs::exists(tree / loader)) {
      throw Error("cannot relocate {}: its package set has no {}; add libc6 or exclude the program",
                  path.string(), loader.string());
    }
    runs.push_back({"--set-interpreter", final_path / loader});
  }
  return runs;
}

}  // namespace

void relocate_programs(const fs::path& tree, const fs::path& final_path,
                       const Strings& extra_library_directories, const Strings& excluded_patterns) {
  const Command patchelf = make_patchelf_command();
  const Strings paths = list_files(tree);
  run_indexed_tasks(paths.size(), get_core_count(), [&](std::size_t index) {
    const fs::path file = fs::absolute(tree / paths[index]);
    if (fs::is_symlink(file) || matches_any(paths[index], excluded_patterns) ||
        matches_any(paths[index], {"*.o", "*.debug"})) {
      return;
    }
    for (const Strings& options :
         plan_relocation(tree, final_path, paths[index], extra_library_directories)) {
      // A new file, since a hard link in another directory needs another $ORIGIN.
      const fs::path patched = fs::path(file) += ".relocated";
      Command command = patchelf;
      command.arguments.append_range(options);
      command.arguments.append_range(Strings{"--output", patched, file});
      output_of(command);
      fs::permissions(patched, fs::status(file).permissions());
      fs::last_write_time(patched, fs::last_write_time(file));
      fs::rename(patched, file);
    }
  });
}

}  // namespace ship
