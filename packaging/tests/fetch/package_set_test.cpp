#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <algorithm>

#include "base/process.hpp"
#include "fetch/package_set.hpp"
#include "fetch/signature.hpp"
#include "fetch/substitution.hpp"
#include "fetch/tools.hpp"
#include "mock_archive.hpp"

namespace ship {
namespace {

using Catch::Matchers::ContainsSubstring;

struct SetFixture : MockArchive {
  SetFixture() {
    add_program("1.0-1");
    add_package("library", "1:2.0+dfsg-1", {{"./lib/library.so.2", "library"}});
    publish();
    define_set("packages = ['program']");
    REQUIRE(set.update_lock());
    server.take_requests();
  }

  void add_program(const std::string& version) {
    add_package("program", version, {{"./usr/bin/program", version}}, "Depends: library (>= 2)");
  }

  void define_set(const std::string& keys) const {
    write_file(directory.path() / "test.toml", "suite = 'trixie'\n" + keys);
  }

  std::string extract_program() const {
    set.extract(root);
    return read_file(root / "bin/program");
  }

  PackageSet set{"test", directory.path()};
  fs::path root = directory.path() / "root";
};

TEST_CASE_METHOD(SetFixture, "a locked set needs no index, and then works from downloads/ alone") {
  CHECK(extract_program() == "1.0-1");
  CHECK(server.take_requests().size() == 2);
  CHECK_FALSE(set.is_substituted());
  const std::string key = set.get_key();

  copy_into_place(cache_folder() / "downloads", directory.path() / "copy/downloads");
  const ScopedVariable copied_cache("SHIP_CACHE", directory.path() / "copy");
  remove_tree(root);
  CHECK(extract_program() == "1.0-1");
  CHECK(set.get_key() == key);
  CHECK(server.take_requests().empty());
}

TEST_CASE_METHOD(SetFixture, "a revision that left the mirror comes from the snapshot archive") {
  const ScopedVariable snapshot("SHIP_SNAPSHOT_URL", take_snapshot());
  add_program("1.0-2");
  publish();
  refuse_substitutions();
  CHECK(extract_program() == "1.0-1");
  CHECK(std::ranges::count_if(server.take_requests(), [](const std::string& request) {
          return request.starts_with(std::format("/snapshot/{}/pool/", lock_date));
        }) == 1);
}

TEST_CASE_METHOD(SetFixture, "a revision that is on no server is replaced, unless --strict") {
  const std::string snapshot_url = take_snapshot();
  add_program("1.0-2");
  publish();
  {
    const ScopedVariable strict("SHIP_LOCKED_ONLY", "1");
    CHECK_THROWS_WITH(set.download(), ContainsSubstring("--strict refuses"));
  }
  CHECK_THAT(capture_stderr([&] { CHECK(extract_program() == "1.0-2"); }),
             ContainsSubstring("program 1.0-1 -> 1.0-2"));
  CHECK_THAT(join(get_announced_substitutions(), "\n"), ContainsSubstring("1.0-1 -> 1.0-2"));
  CHECK(set.is_substituted());
  CHECK(set.get_packages().at(1).version == "1.0-2");
  const std::string substituted_key = set.get_key();

  refuse_substitutions();
  CHECK_THROWS_WITH(set.get_key(), ContainsSubstring("--strict refuses"));
  const ScopedVariable snapshot("SHIP_SNAPSHOT_URL", snapshot_url);
  CHECK(set.get_key() != substituted_key);
  CHECK(extract_program() == "1.0-1");
}

TEST_CASE_METHOD(SetFixture, "a faulty mirror causes no substitution") {
  std::string expected_message;
  SECTION("a damaged package") {
    write_file(mirror / "pool/main/amd64/program/program_1.0-1_amd64.deb", "damaged");
    expected_message = "wrong SHA-256";
  }
  SECTION("an older revision") {
    add_program("1.0-0");
    publish();
    expected_message = "no newer than the lock";
  }
  SECTION("a set that allows none") {
    add_program("1.0-2");
    publish();
    define_set("packages = ['program']\nallow_substitution = false");
    expected_message = "such as program 1.0-1";
  }
  CHECK_THROWS_WITH(set.extract(root), ContainsSubstring(expected_message));
  CHECK_FALSE(fs::exists(root));
}

TEST_CASE_METHOD(SetFixture, "an index that is not authenticated is refused") {
  add_program("1.0-2");
  publish();
  const fs::path suite = mirror / "dists/trixie";
  std::string expected_message = "no valid signature";
  SECTION("changed after signing") {
    write_file(suite / "InRelease", replace_all(read_file(suite / "InRelease"), "2026", "2027"));
  }
  SECTION("unsigned") { copy_into_place(suite / "Release", suite / "InRelease"); }
  SECTION("signed by an unknown key") {
    fs::rename(generate_key("other"), directory.path() / "archive.gpg");
  }
  SECTION("of another suite") {
    publish("Codename: sid\nDate: Thu, 01 Jan 2026 00:00:00 UTC");
    expected_message = "describes the suite \"sid\"";
  }
  SECTION("with a changed package list") {
    add_program("1.0-3");  // This process has verified and kept the list with 1.0-2.
    publish();
    write_file(suite / "main/binary-amd64/Packages.gz", compress_with_gzip("Package: program\n"));
    expected_message = "wrong SHA-256";
  }
  const std::string lock = read_file(directory.path() / "test.lock");
  CHECK_THROWS_WITH(set.download(), ContainsSubstring(expected_message));
  CHECK_THROWS_WITH(set.update_lock(), ContainsSubstring(expected_message));
  CHECK(read_file(directory.path() / "test.lock") == lock);
}

TEST_CASE_METHOD(SetFixture, "a set's lock moves only forwards") {
  CHECK_FALSE(set.update_lock());
  add_program("1.0-2");
  publish("Codename: trixie\nDate: Mon, 01 Dec 2025 00:00:00 UTC");
  CHECK_THROWS_WITH(set.update_lock(), ContainsSubstring("name a current mirror"));
  publish(
      "Codename: trixie\nDate: Fri, 02 Jan 2026 00:00:00 UTC\n"
      "Valid-Until: Sat, 03 Jan 2026 00:00:00 UTC");
  CHECK_THAT(capture_stderr([&] { CHECK(set.update_lock()); }), ContainsSubstring("expired on"));
  CHECK(extract_program() == "1.0-2");
  CHECK_FALSE(set.is_substituted());

  define_set("packages = ['library']");
  CHECK_THROWS_WITH(set.get_key(), ContainsSubstring("run `ship update test`"));
  write_file(directory.path() / "test.lock", "date 1\nprogram 1.0\n");
  CHECK_THROWS_WITH(set.get_key(), ContainsSubstring("test.lock:2: malformed"));
}

TEST_CASE_METHOD(SetFixture, "dependencies are resolved across alternatives and architectures") {
  add_package("game", "1", {},
              "Pre-Depends: unused | library, virtual\nDepends: program, perl:any");
  add_package("unused", "1");
  add_package("provider", "1", {}, "Provides: virtual (= 1)");
  add_package("perl", "1", {}, "Depends: unused");
  add_package("plugin", "1", {}, "Depends: library, program", "i386");
  add_package("library", "1", {}, "", "i386");
  add_package("program", "1", {}, "Multi-Arch: foreign", "i386");
  publish();
  define_set("packages = ['game', 'plugin:i386']\nexcluded_packages = ['per*']");
  set.update_lock();
  Strings names;
  for (const auto& package : set.get_packages()) {
    names.push_back(package.get_source_name() + ":" + package.get_architecture());
  }
  CHECK(join(names, " ") ==
        "game:amd64 library:amd64 library:i386 plugin:i386 program:amd64 provider:amd64");

  define_set("packages = ['game']\nfollow_depends = false");
  set.update_lock();
  CHECK(set.get_packages().size() == 1);
  define_set("packages = ['absent']");
  CHECK_THROWS_WITH(set.update_lock(), ContainsSubstring("has no package \"absent\""));
}

TEST_CASE_METHOD(SetFixture, "extraction merges /usr, localizes symlinks and applies exclusions") {
  add_package("program", "2",
              {{"./usr/bin/program", "program"},
               {"./bin/program", "-> /usr/bin/program"},
               {"./lib/absolute", "-> /lib/library.so.2"},
               {"./lib/relative", "-> ../../../../etc/settings"},
               {"./etc/settings", "settings"},
               {"./usr/share/doc/manual", "manual"},
               {"./usr/share/doc/copyright", "copyright"}},
              "Depends: library");
  publish();
  set.update_lock();
  const std::string complete_key = set.get_key();
  define_set(
      "packages = ['program']\nexcluded_paths = ['usr/share/*']\nincluded_paths = ['*/copyright']");
  CHECK(set.get_key() != complete_key);
  set.extract(root);
  fs::rename(root, directory.path() / "moved");
  root = directory.path() / "moved";
  CHECK(read_file(root / "bin/program") == "program");
  CHECK(read_file(root / "usr/lib/absolute") == "library");
  CHECK(read_file(root / "usr/lib/relative") == "settings");
  CHECK(list_files(root / "usr/share") == Strings{"doc/copyright"});
}

TEST_CASE("a host without gpgv verifies signatures with the locked one") {
  const ScopedVariable snapshot("SHIP_SNAPSHOT_URL", "");
  PackageSet("tools-gpgv").download();
  const fs::path shared_cache = cache_folder();
  MockArchive archive;
  archive.publish();
  const fs::path file = archive.mirror / "dists/trixie/InRelease";
  fs::create_symlink(find_program("cmake").value(), archive.directory.path() / "cmake");
  const ScopedVariable path("PATH", archive.directory.path());
  CHECK_THROWS_WITH(read_signed_text(file, "URL"), ContainsSubstring("verified without gpgv;"));

  const ScopedVariable cache("SHIP_CACHE", shared_cache);
  CHECK(read_signed_text(file, "URL") == read_file(archive.mirror / "dists/trixie/Release"));
  write_file(file, replace_all(read_file(file), "trixie", "sid"));
  CHECK_THROWS_WITH(read_signed_text(file, "URL"), ContainsSubstring("no valid signature"));
}

TEST_CASE("the locked tools load nothing from the host, at any cache path", "[slow]") {
  const ScopedVariable snapshot("SHIP_SNAPSHOT_URL", "");
  for (const char* name : {"tools", "tools-ccache", "tools-patchelf"}) {
    PackageSet(name).download();
  }
  const ScratchFolder temporary;
  fs::create_directory(temporary.path() / "cache é $x");
  fs::create_directory_symlink(cache_folder() / "downloads",
                               temporary.path() / "cache é $x/downloads");
  const ScopedVariable cache("SHIP_CACHE", temporary.path() / "cache é $x");
  int program_count = 0;
  for (const auto& directory : split(get_tool_search_path(), ":")) {
    for (const auto& name : list_files(directory)) {
      ++program_count;
      const std::string libraries =
          output_of({{get_tool_path(name)}, {}, Environment{{"LD_TRACE_LOADED_OBJECTS", "1"}}});
      for (const auto& line : split(libraries, "\n")) {
        CAPTURE(name, line);
        CHECK((line.contains(cache_folder().string()) || line.contains("linux-vdso")));
      }
    }
  }
  CHECK(program_count > 0);
  CHECK(output_of({{get_tool_path("awk"), "BEGIN { print 6 * 7 }"}}) == "42\n");
  CHECK_THAT(output_of({{get_tool_path("ccache"), "--version"}}), ContainsSubstring("ccache"));
}

}  // namespace
}  // namespace ship
