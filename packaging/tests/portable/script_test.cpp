#include "mock_host.hpp"

namespace ship {
namespace {

/// A checkout with the real scripts/ship, whose mock build writes a program that echoes.
class MockCheckout : public MockHost {
 public:
  MockCheckout(const std::string& gcc_version, const std::string& cmake_version) {
    for (const char* name : {"scripts/ship", "packaging/build-packages.txt"}) {
      copy_into_place(fs::path(REPOSITORY) / name, get_directory() / name);
    }
    add_real_programs(split("cat cp flock grep head id mkdir paste readlink sed sort", " "));
    add_mock("g++", "echo " + gcc_version);
    add_mock("cmake", "echo \"$@\" >cmake-arguments; echo cmake version " + cmake_version);
    add_mock("ninja", "mkdir -p build/tool/bin && cp built-ship build/tool/bin/ship");
    write_shell_script(get_directory() / "built-ship", "echo ship ran: \"$@\"");
  }

  Outcome run_script(const std::string& option) const {
    return run_command({get_directory() / "scripts/ship", "doctor", option});
  }
};

}  // namespace

TEST_CASE("scripts/ship builds and runs Ship on a host with no dpkg") {
  const Outcome outcome = MockCheckout("16.1.0", "4.10.0").run_script("--setup");
  CHECK(outcome.status == 0);
  CHECK(outcome.output == "ship ran: doctor --setup\n");
}

TEST_CASE("scripts/ship says how to get GCC 16 and CMake 4.4") {
  const Outcome outcome = MockCheckout("12.2.0", "3.25.1").run_script("--setup");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, ContainsSubstring("g++ is 12.2.0 and cmake is 3.25.1"));
  CHECK_THAT(outcome.errors, ContainsSubstring("gxx=16 cmake=4.4"));
}

TEST_CASE("scripts/ship uses g++-16 beside an older default") {
  const MockCheckout checkout("14.2.0", "4.4.0");
  checkout.add_mock("g++-16", "");
  CHECK(checkout.run_script("--setup").status == 0);
  CHECK_THAT(read_file(checkout.get_directory() / "cmake-arguments"),
             ContainsSubstring("-DCMAKE_CXX_COMPILER=g++-16"));
}

TEST_CASE("scripts/ship lists missing Debian packages, and installs nothing without --setup") {
  const MockCheckout checkout("16.1.0", "4.4.0");
  checkout.add_mock("dpkg-query", "sed '/^libzip-dev$/d; s/^/installed /' packaging/*.txt");
  checkout.add_mock("apt-get", ">apt-get-ran");
  const Outcome outcome = checkout.run_script("--json");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, ContainsSubstring("this machine lacks libzip-dev.\n"));
  CHECK_FALSE(fs::exists(checkout.get_directory() / "apt-get-ran"));
}

}  // namespace ship
