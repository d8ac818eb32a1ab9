// The CMake modules, tried on small projects of their own.
#include "support.hpp"

namespace cliffhop::test {
namespace {

// A project whose program prints each embedded file's name and size, and its bytes if few.
void write_project(const Scratch& scratch) {
  scratch.need("cmake ninja readelf");
  scratch.write("p/CMakeLists.txt", R"(cmake_minimum_required(VERSION 4.4)
    project(p CXX)
    # GCC 16's module mapper fails on a header whose path is not ASCII, as the scratch path is.
    set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
    include("$ENV{SOURCE}/cmake/ShipEmbed.cmake")
    add_executable(p main.cpp)
    ship_embed(p NAME pack DIRECTORY files))");
  scratch.write("p/main.cpp", R"(#include <cstdio>
    #include "pack.hpp"
    int main() {
      for (const auto& file : pack::files())
        std::printf("%s=%.9s:%zu\n", file.name, file.begin, file.bytes().size());
    })");
}

constexpr std::string_view configure = "cmake -S p -B b -G Ninja >log; ninja -C b >log; b/p";

// Builds after `change`. Returns how many sources were compiled, then the program's output.
std::string after(const Scratch& scratch, std::string_view change) {
  return scratch.output_of(
      join("sleep 0.02;", change, "; ninja -C b >log; grep -c 'Building CXX' log || :; b/p"));
}

TEST_CASE("ship_embed rebuilds just what it must") {
  const Scratch scratch;
  write_project(scratch);
  scratch.write("p/files/a", "one");
  scratch.write("p/files/sub/b", "");
  scratch.write("p/files/.hidden", "no");
  CHECK(scratch.output_of(configure) == "a=one:3\nsub/b=:0\n");
  CHECK_THAT(scratch.output_of("readelf -lW b/p | grep GNU_STACK"), Has(" RW "));
  CHECK(after(scratch, ":") == "0\na=one:3\nsub/b=:0\n");
  CHECK(after(scratch, "printf four >p/files/a") == "1\na=four:4\nsub/b=:0\n");
  CHECK(after(scratch, "printf new >p/files/sub/c") == "2\na=four:4\nsub/b=:0\nsub/c=new:3\n");
  CHECK(after(scratch, "rm -r p/files/sub") == "2\na=four:4\n");
}

TEST_CASE("ship_embed takes any file name", "[slow]") {
  const Scratch scratch;
  write_project(scratch);
  std::string listing;
  for (const char* const name :
       {"\"q\" ${x} @y@ $<1:z>#", "a;b[/é ü]]", "it", "it's, (100%) & ?*"}) {
    scratch.write(join("p/files/", name), "x");
    listing += join(name, "=x:1\n");
  }
  CHECK(scratch.output_of(configure) == listing);
  CHECK_THAT(after(scratch, "printf yy >'p/files/a;b[/é ü]]'"), Has("ü]]=yy:2"));
}

TEST_CASE("ship_embed takes 5,000 files and 256 MiB", "[slow]") {
  const Scratch scratch;
  write_project(scratch);
  for (int file = 0; file < 5000; ++file) {
    scratch.write(join("p/files/", file % 50, "/", file), std::string(53'688, 'x'));
  }
  CHECK(scratch.output_of(join(configure, " | grep -c =xxxxxxxxx:53688")) == "5000\n");
  CHECK(after(scratch, "printf y >p/files/0/0").starts_with("1\n0/0=y:1\n"));
}

TEST_CASE("the version marks an untagged or dirty tree, and is rewritten only on a change") {
  const Scratch scratch;
  scratch.need("cmake git");
  const auto version_after = [&](std::string_view change) {
    return scratch.output_of(join(R"(mkdir -p s; cd s; export GIT_CONFIG_GLOBAL=/dev/null;)",
                                  change,
                                  R"(
      cmake -DGIT=git -DSOURCE="$PWD" -DVERSION=1.2.3 -DHEADER=../v -P "$SOURCE/cmake/Version.cmake"
      cut -sd '"' -f 2 ../v | sed -E 's/[0-9a-f]{8}/COMMIT/')"));
  };
  CHECK(version_after(":") == "1.2.3\n");
  CHECK(version_after("git init -q; git -c user.name=t -c user.email=t@example.invalid "
                      "commit -q --allow-empty -m t") == "1.2.3 (untagged, COMMIT)\n");
  CHECK(version_after("git tag v1.2.3") == "1.2.3\n");
  CHECK(version_after("touch new") == "1.2.3 (dirty, COMMIT)\n");
  version_after("touch -d @1000 ../v");
  CHECK(scratch.output_of("stat -c %Y v") == "1000\n");
}

TEST_CASE("an installed game finds its data") {
  const Scratch scratch;
  CHECK_THAT(scratch.output_of(R"sh(cmake --install "$BUILD/src" --prefix "$PWD/usr" >log
                                  "$(find usr -name cliffhop -type f)" --check meadow)sh"),
             Has("\"entities\":"));
}

}  // namespace
}  // namespace cliffhop::test
