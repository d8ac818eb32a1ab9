#include "archive/archive.hpp"
#include "base/hash.hpp"
#include "binary/binary.hpp"
#include "mock_host.hpp"
#include "prove/old_system.hpp"
#include "prove/sandbox.hpp"

namespace ship {
namespace {

fs::path get_tool_directory() { return fs::path(REPOSITORY) / "build/tool"; }

/// Runs CPack on build/tool, and returns the one package that has the extension.
fs::path pack_ship(const std::string& generator, const std::string& extension,
                   const fs::path& output_directory) {
  output_of({{fs::path(REPOSITORY) / "scripts/ship", "--version"}});
  const FileLock lock(get_tool_directory());
  output_of({{"cpack", "-G", generator, "-B", output_directory}, get_tool_directory()});
  for (const auto& entry : fs::directory_iterator(output_directory)) {
    if (entry.path().extension() == extension) {
      return entry.path();
    }
  }
  throw Error("cpack wrote no {} file to {}", extension, output_directory.string());
}

/// Ship's archive, unpacked at an awkward path in a root that has only BusyBox and glibc 2.17.
class MinimalRoot {
 public:
  MinimalRoot() {
    fs::create_symlink(prefix / "bin/ship", ship_link);
    const OldSystem system = oldest_system(target_named("linux-x64"), "2.17", Furnishing::bare);
    if (system.glibc != "2.17") {
      SKIP("this host has no conda channel, which is the source of glibc 2.17");
    }
    const auto bubblewrap = find_bubblewrap();
    if (!bubblewrap) {
      SKIP(bubblewrap.error());
    }
    sandbox = {.bubblewrap = *bubblewrap,
               .layers = {system.root, ensure_layer("shell")},
               .writable = {work.path()}};
  }

  Outcome run_command(const Strings& arguments) const {
    return capture(sandboxed({arguments, work.path(), environment}, sandbox));
  }

  ScratchFolder work;
  fs::path archive = pack_ship("TGZ", ".gz", work.path());
  fs::path prefix = unpack_archive(archive, work.path() / "a b:é");
  fs::path ship_link = work.path() / "ship";
  Environment environment{{"PATH", "/bin"}, {"HOME", work.path()}, {"SHIP_SNAPSHOT_URL", ""}};
  Sandbox sandbox;
};

}  // namespace

TEST_CASE_METHOD(MinimalRoot, "Ship's archive runs in a root with only BusyBox and glibc 2.17",
                 "[slow]") {
  CHECK(fs::file_size(archive) <= 15'000'000);
  for (const char* notice : {"glibc.txt", "libarchive.txt", "common-licenses/LGPL-2.1"}) {
    CHECK(fs::exists(prefix / "share/doc/ship/third-party" / notice));
  }
  CHECK_THAT(run_command({ship_link, "--help"}).output, ContainsSubstring("release"));

  // A name that is not ASCII needs the UTF-8 locale, which this root lacks.
  copy_into_place(find_program("true").value_or(""), work.path() / "game/gamé");
  write_archive(work.path() / "game", work.path() / "game.zip", 0);
  const Outcome expected =
      capture({{get_tool_directory() / "bin/ship", "verify", "--static", "game.zip"}, work.path()});
  const Outcome actual = run_command({ship_link, "verify", "--static", "game.zip"});
  CHECK_THAT(actual.output, ContainsSubstring("gamé"));
  CHECK(actual.output == expected.output);
  CHECK(actual.errors == expected.errors);
}

TEST_CASE_METHOD(MinimalRoot,
                 "Ship's archive, offline in that root, releases the same bytes as this host",
                 "[slow]") {
  const fs::path cmake_directory = fs::canonical(find_program("cmake").value_or("")).parent_path();
  const bool has_own_prefix = cmake_directory != "/usr/bin";
  sandbox.read_only = {cmake_directory.parent_path()};
  environment["PATH"] += ":" + cmake_directory.string();
  if (!has_own_prefix || run_command({"cmake", "--version"}).status != 0) {
    SKIP("the cmake in " << cmake_directory << " needs this host's libraries");
  }
  const auto get_release_arguments = [&](const fs::path& program, const char* project_name) {
    const fs::path project = work.path() / project_name;
    copy_into_place(fs::path(REPOSITORY) / "packaging/tests/release/tiny", project);
    return Strings{"env",       "SOURCE_DATE_EPOCH=1700000000",
                   program,     "release",
                   "--no-run",  "--target",
                   "linux-x64", "--target",
                   "win64",     "--project",
                   project};
  };
  output_of({get_release_arguments(get_tool_directory() / "bin/ship", "on-host")});

  const fs::path downloads = fs::canonical(cache_folder() / "downloads");
  fs::create_directory(work.path() / "cache");
  fs::create_directory_symlink(downloads, work.path() / "cache/downloads");
  sandbox.read_only.push_back(downloads);
  environment["SHIP_CACHE"] = work.path() / "cache";
  const Outcome outcome = run_command(get_release_arguments(ship_link, "in-root"));
  INFO(outcome.output << outcome.errors);
  REQUIRE(outcome.status == 0);
  for (const char* name : {"tiny-1.2.3-linux-x64.tar.gz", "tiny-1.2.3-win64.zip"}) {
    CHECK(sha256_of_file(work.path() / "in-root/dist" / name) ==
          sha256_of_file(work.path() / "on-host/dist" / name));
  }
}

TEST_CASE("Ship's .deb needs neither the compiler's runtime nor Debian's CMake", "[slow]") {
  const ScratchFolder work;
  const fs::path package = pack_ship("DEB", ".deb", work.path());
  CHECK_THAT(output_of({{"dpkg-deb", "--field", package, "Depends"}}),
             ContainsSubstring("git") && !ContainsSubstring("cmake"));
  output_of({{"dpkg-deb", "--extract", package, work.path() / "root"}});
  const fs::path program = work.path() / "root/usr/bin/ship";
  CHECK(read_binary(read_file(program)).runpath.empty());
  CHECK_THAT(output_of({{"ldd", program}}),
             !ContainsSubstring("libstdc++") && !ContainsSubstring("libgcc_s"));
  CHECK_THAT(output_of({{program, "--version"}}), ContainsSubstring(SHIP_VERSION));
}

}  // namespace ship
