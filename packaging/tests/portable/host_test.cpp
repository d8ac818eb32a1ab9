#include "mock_host.hpp"

namespace ship {
namespace {

class HostWithShip : public MockHost {
 public:
  explicit HostWithShip(const std::string& cmake_version = "4.4.0") {
    add_mock("cmake", "echo cmake version " + cmake_version);
    add_mock("git", "echo git version 2.39.5");
    write_file(get_directory() / "packages.txt",
               "# A comment.\ngit libpresent libprovided\nlibabsent\n");
  }

  void add_apt() const {
    add_real_programs({"env"});
    add_mock("sudo", "exec \"$@\"");
    add_mock("apt-get", "echo \"$@\" >>apt-get-arguments");
    add_mock("dpkg-query",
             "echo 'installed libpresent, libprovided (= 1)'; echo config-files libabsent,");
  }

  Outcome run_ship(std::string_view arguments) const {
    Strings command{this_program().parent_path() / "ship"};
    command.append_range(split(arguments, " "));
    return run_command(command);
  }
};

}  // namespace

TEST_CASE("doctor passes a host that has only CMake 4.4 and git") {
  const HostWithShip host("4.10.1");
  const Outcome outcome = host.run_ship("doctor --setup --target win64");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.output, ContainsSubstring("cmake: 4.10.1\ngit: 2.39.5\ncache: ") &&
                                 ContainsSubstring("\nwin64: "));
}

TEST_CASE("doctor and release name a CMake that is too old") {
  const HostWithShip host("4.3.9");
  copy_into_place(fs::path(REPOSITORY) / "packaging/tests/release/tiny", host.get_directory());
  for (const char* command : {"doctor", "release"}) {
    const Outcome outcome = host.run_ship(command);
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.output + outcome.errors,
               ContainsSubstring("CMake 4.4 or later, but the cmake on PATH is 4.3.9"));
  }
}

TEST_CASE("a release of a project in a repository says that it needs git") {
  const HostWithShip host;
  fs::remove(host.get_directory() / "bin/git");
  fs::create_directory(host.get_directory() / ".git");
  copy_into_place(fs::path(REPOSITORY) / "packaging/tests/release/tiny",
                  host.get_directory() / "game");
  const Outcome outcome = host.run_ship("release --project game");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, ContainsSubstring("Ship needs git"));
}

TEST_CASE("doctor fails if the cache cannot be written") {
  const HostWithShip host;
  write_file(host.get_directory() / "cache", "");
  const Outcome outcome = host.run_ship("doctor");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.output, ContainsSubstring("is not a writable directory; set SHIP_CACHE"));
}

TEST_CASE("doctor --packages installs only what is missing, and only with --setup") {
  const HostWithShip host;
  host.add_apt();
  CHECK_THAT(host.run_ship("doctor --packages packages.txt").errors,
             ContainsSubstring("this machine lacks libabsent.\n"));
  CHECK_FALSE(fs::exists(host.get_directory() / "apt-get-arguments"));
  CHECK(host.run_ship("doctor --setup --packages packages.txt").status == 0);
  CHECK(read_file(host.get_directory() / "apt-get-arguments") ==
        "update\ninstall -y --no-install-recommends libabsent\n");
}

TEST_CASE("doctor --packages says that it checked nothing on a host with no apt") {
  const Outcome outcome = HostWithShip().run_ship("doctor --setup --packages packages.txt");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.output, ContainsSubstring("were not checked: git libpresent"));
}

}  // namespace ship
