#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "base/hash.hpp"
#include "fetch/debian_source.hpp"
#include "fetch/extract.hpp"
#include "fetch/update.hpp"
#include "mock_archive.hpp"
#include "project/recipe.hpp"

namespace ship {
namespace {

using Catch::Matchers::ContainsSubstring;

TEST_CASE_METHOD(MockArchive, "a pinned source needs no index, and may come from the snapshot") {
  const Source source = add_source("library", "1:1.0+dfsg-1");
  const ScopedVariable snapshot("SHIP_SNAPSHOT_URL", take_snapshot());
  SECTION("on the mirror") {}
  SECTION("dropped from the mirror") { add_source("library", "1:1.0+dfsg-2"); }
  fetch_sources({&source});
  CHECK(fetched_version(source) == source.version);
  CHECK(list_downloaded_files(source).size() == 3);
  unpack(source);
  CHECK(list_files(unpacked_entry(source).path()) == Strings{"README", "debian/changelog"});
}

TEST_CASE_METHOD(MockArchive, "a source takes a newer revision of the same tarball, and no other") {
  Source source = add_source("library", "1.0-2");
  if (GENERATE(false, true)) {
    source.pin = {};
  }
  const auto replace_source = [&](const std::string& version, const std::string& content) {
    add_source("library", version, content);
    publish();
  };
  replace_source("1.1-1", "upstream");
  CHECK_THROWS_WITH(fetch(source), ContainsSubstring("locked at 1.0-2, but Debian has 1.1-1"));
  replace_source("1.0-1", "upstream");
  CHECK_THROWS_WITH(fetch(source), ContainsSubstring("locked at 1.0-2, but Debian has 1.0-1"));
  replace_source("1.0-10", "changed");
  CHECK_THROWS_WITH(fetch(source), ContainsSubstring("ship.lock:2: library has the wrong SHA-256"));
  replace_source("1.0-10", "upstream");
  fetch(source);
  CHECK(fetched_version(source) == "1.0-10");
}

TEST_CASE_METHOD(MockArchive, "the signed index authenticates a source that has no matching pin") {
  const Source::Pin stale_pin = add_source("library", "1.0-1").pin;
  Source source = add_source("library", "1.0-2");
  source.pin = GENERATE(false, true) ? stale_pin : Source::Pin{};
  publish();
  SECTION("intact") {
    fetch(source);
    CHECK(fetched_version(source) == "1.0-2");
  }
  SECTION("with changed Debian patches") {
    write_file(mirror / "pool/main/source/library/library_1.0-2.debian.tar.gz", make_tarball({}));
    CHECK_THROWS_WITH(fetch(source), ContainsSubstring("debian.tar.gz: wrong SHA-256"));
  }
  SECTION("with no signature") {
    copy_into_place(mirror / "dists/trixie/Release", mirror / "dists/trixie/InRelease");
    CHECK_THROWS_WITH(fetch(source), ContainsSubstring("no valid signature"));
  }
}

TEST_CASE_METHOD(MockArchive, "binary packages, URLs and files are fetched and unpacked") {
  add_package("fonts", "1-1", {{"./font.ttf", "font"}});
  publish();
  write_file(mirror / "fonts.tar.gz", make_tarball({{"top/font.ttf", "font"}}));
  write_file(mirror / "font.ttf", "font");
  Source source;
  source.name = "fonts";
  source.version = "1-1";
  fs::path file;
  std::tie(source.kind, source.location, file) =
      GENERATE(table<Source::Kind, std::string, fs::path>(
          {{Source::Kind::debian_binary, "fonts", "pool/main/amd64/fonts/fonts_1-1_amd64.deb"},
           {Source::Kind::url, "URL/debian/fonts.tar.gz?query", "fonts.tar.gz"},
           {Source::Kind::file, "MIRROR/font.ttf", "font.ttf"}}));
  source.location =
      replace_all(replace_all(source.location, "URL", server.get_url()), "MIRROR", mirror.string());
  copy_into_place(mirror / "fonts.tar.gz", mirror / "fonts.tar.gz?query");
  source.sha256 = sha256("other");
  CHECK_THROWS_WITH(fetch(source), ContainsSubstring("fonts has the wrong SHA-256") &&
                                       ContainsSubstring(sha256_of_file(mirror / file)));
  source.sha256 = sha256_of_file(mirror / file);
  fetch(source);
  unpack(source);
  CHECK(read_file(unpacked_entry(source).path() / "font.ttf") == "font");
}

/// Returns the path and content of each file that the source package `files` extracts to.
Table extract_source_files(const Table& files) {
  const ScopedVariable snapshot("SHIP_SNAPSHOT_URL", "");
  const ScratchFolder temporary;
  std::vector<fs::path> paths;
  for (const auto& [name, content] : files) {
    write_file(paths.emplace_back(temporary.path() / name), content);
  }
  const fs::path output = temporary.path() / "output";
  extract_debian_source(paths, output, temporary.path() / "work");
  Table extracted;
  for (const auto& name : list_files(output)) {
    extracted[name] = read_file(output / name);
  }
  return extracted;
}

TEST_CASE("each Debian source format is extracted with its patches") {
  const std::string upstream = make_tarball({{"a-1/file", "old\n"}, {"a-1/debian/old", "old"}});
  const std::string patch = "--- a/file\n+++ b/file\n@@ -1 +1 @@\n-old\n+new\n";
  const std::string series = "# Comment\n\nfix.patch -p1\n";
  const std::string debian =
      make_tarball({{"debian/patches/series", series}, {"debian/patches/fix.patch", patch}});
  CHECK(extract_source_files({{"a_1.orig.tar.gz", upstream},
                              {"a_1.orig.tar.gz.asc", "signature"},
                              {"a_1.orig-extra-docs.tar.gz", make_tarball({{"docs/page", "page"}})},
                              {"a_1-1.debian.tar.gz", debian}}) ==
        Table{{"file", "new\n"},
              {"extra-docs/page", "page"},
              {"debian/patches/series", series},
              {"debian/patches/fix.patch", patch}});
  CHECK(extract_source_files(
            {{"a_1.orig.tar.gz", upstream}, {"a_1-1.diff.gz", compress_with_gzip(patch)}}) ==
        Table{{"file", "new\n"}, {"debian/old", "old"}});
  CHECK(extract_source_files({{"a_1.tar.gz", make_tarball({{"one", "1"}, {"two", "2"}})}}) ==
        Table{{"one", "1"}, {"two", "2"}});
  CHECK_THROWS_WITH(
      extract_source_files({{"a_1.orig.tar.gz", make_tarball({{"a/file", "other\n"}})},
                            {"a_1-1.debian.tar.gz", debian}}),
      ContainsSubstring("fix.patch does not apply"));
}

TEST_CASE("a tarball cannot write outside its directory") {
  const ScratchFolder temporary;
  const fs::path tarball = temporary.path() / "test.tar.gz";
  write_file(tarball, make_tarball({{"link", "-> .."}}));
  extract_tarball(tarball, temporary.path() / "root");
  write_file(tarball, make_tarball({{GENERATE("../escaped", "link/escaped"), "content"}}));
  CHECK_THROWS_WITH(extract_tarball(tarball, temporary.path() / "root"),
                    ContainsSubstring("outside"));
  CHECK_FALSE(fs::exists(temporary.path() / "escaped"));
}

TEST_CASE_METHOD(MockArchive, "update changes only the versions, hashes and pins of a lock") {
  const Source source = add_source("library", "2.0-1");
  add_package("program", "1");
  publish();
  const fs::path share = directory.path() / "share";
  const fs::path lock = directory.path() / "ship.lock";
  write_file(share / "lock.toml", "[own]\ndebian = 'library'\nversion = '1-1'\nsha256 = '0'\n");
  write_file(share / "packages/test.toml", "suite = 'trixie'\npackages = ['program']");

  const std::string pattern = GENERATE(
      "# Comment\n[a]\ndebian = 'library'\n  version = @version@ # Why\n  sha256 = @hash@ # "
      "é@pin@\n\n[b]\nurl = 'file:/b'\nversion = '1'\n",
      "[own]\r\nversion = @version@\r\nsha256 = @hash@@crlf_pin@",
      "\xEF\xBB\xBF"
      "a = { license = 'é', debian = 'library', version = @version@, sha256 = "
      "@hash@@inline_pin@ }\n",
      "a.debian = 'library'\na.version = @version@\na.sha256 = @hash@@dotted_pin@\n");
  const auto format_lock = [&](const std::string& version, const std::string& hash,
                               const std::string& pin) {
    const auto add_prefix = [&](const char* prefix) { return pin.empty() ? "" : prefix + pin; };
    return fill_template(pattern, {{"version", '"' + version + '"'},
                                   {"hash", '"' + hash + '"'},
                                   {"pin", add_prefix("\n  ")},
                                   {"crlf_pin", add_prefix("\r\n")},
                                   {"inline_pin", add_prefix(", ")},
                                   {"dotted_pin", add_prefix("\na.")}});
  };
  const auto format_expected_lock = [&](const Source& expected) {
    return format_lock(expected.version, expected.sha256,
                       std::format(R"(pin = {{ path = "{}", sha256 = "{}", date = "{}" }})",
                                   expected.pin.pool_path, expected.pin.sha256, lock_date));
  };
  write_file(lock, format_lock("1.0-1", "0", ""));
  update_locks(directory.path(), {"test"}, share);
  CHECK(read_file(lock) == format_lock("1.0-1", "0", ""));
  CHECK_THAT(read_file(share / "packages/test.lock"), ContainsSubstring("program 1 pool/"));
  update_locks(directory.path(), {}, share);
  CHECK(read_file(lock) == format_expected_lock(source));
  CHECK_THAT(read_file(share / "lock.toml"), ContainsSubstring(source.pin.sha256));

  const Source newer = add_source("library", "2.1-1", "changed");
  publish();
  update_locks(directory.path(), {}, share);
  CHECK(read_file(lock) == format_expected_lock(newer));

  add_source("library", "2.0-1");
  publish();
  CHECK_THROWS_WITH(update_locks(directory.path(), {}, share),
                    ContainsSubstring("the lock has 2.1-1, but the mirror only 2.0-1"));
  CHECK_THROWS_WITH(update_locks(directory.path(), {"tesst"}, share),
                    ContainsSubstring("did you mean \"test\""));
  CHECK(read_file(lock) == format_expected_lock(newer));
}

TEST_CASE("Ship's own lock pins every entry") {
  const ScratchFolder project;
  for (const auto& [name, recipe] : load_recipes(project.path())) {
    CAPTURE(name);
    CHECK(recipe.source.pin.sha256.size() == 64);
    CHECK_FALSE(recipe.source.pin.date.empty());
  }
}

}  // namespace
}  // namespace ship
