#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "archive/archive.hpp"
#include "base/hash.hpp"
#include "base/process.hpp"

namespace ship {

using Catch::Matchers::ContainsSubstring;

/// A copy of a fixture, at an awkward path, and the real `ship` to release it.
class Trial {
 public:
  explicit Trial(const char* fixture = "tiny") {
    copy_into_place(fs::path(FIXTURES) / fixture, project);
    environment.erase("SOURCE_DATE_EPOCH");
    environment["SHIP_SNAPSHOT_URL"] = "";
    for (const char* role : {"AUTHOR", "COMMITTER"}) {
      environment[std::format("GIT_{}_NAME", role)] = "test";
      environment[std::format("GIT_{}_EMAIL", role)] = "test@example.invalid";
    }
  }

  /// An empty cache of its own, but for the downloads.
  void use_own_cache() {
    environment["SHIP_CACHE"] = cache();
    fs::create_directories(cache());
    fs::create_directories(cache_folder() / "downloads");
    fs::create_directory_symlink(cache_folder() / "downloads", cache() / "downloads");
  }

  fs::path cache() const { return scratch.path() / "the cachè"; }
  fs::path dist() const { return project / "dist"; }
  static fs::path ship() { return this_program().parent_path() / "ship"; }

  void add(const std::string& file, const std::string& text) const {
    write_file(project / file,
               (fs::exists(project / file) ? read_file(project / file) : "") + text);
  }

  /// The words are split at spaces.
  Command command(std::string_view words) const {
    Command result{{ship()}, project, environment};
    result.arguments.append_range(split(words, " "));
    return result;
  }

  /// All that it prints, having ended with the expected status.
  std::string run(std::string_view words, int status = 0) const {
    const Outcome outcome = capture(command(words));
    INFO(words << "\n" << outcome.output << outcome.errors);
    REQUIRE(outcome.status == status);
    return outcome.output + outcome.errors;
  }

  /// Audits win64, which needs no download.
  std::string release(const std::string& more = "", int status = 0) const {
    return run("release --no-run --target win64 " + more, status);
  }

  std::string shell(const std::string& script) const {
    return output_of({{"sh", "-ec", script}, project, environment});
  }

  void commit() const {
    shell(
        "git init -q . && git add -A && GIT_COMMITTER_DATE='2026-01-02 03:04:05Z' git -c "
        "user.name=test -c user.email=test@example.invalid commit -qm test");
  }

  fs::path unpacked(const std::string& name) const {
    remove_tree(scratch.path() / "unpacked");
    return unpack_archive(dist() / name, scratch.path() / "unpacked");
  }

  ScratchFolder scratch;
  fs::path project = scratch.path() / "my gamé";
  Environment environment = current_environment();
};

inline constexpr const char* tiny_zip = "tiny-1.2.3-win64.zip";
inline constexpr const char* tiny_tarball = "tiny-1.2.3-linux-x64.tar.gz";

}  // namespace ship
