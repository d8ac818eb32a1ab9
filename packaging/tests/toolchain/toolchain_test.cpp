#include "deps/toolchain.hpp"

#include <algorithm>
#include <format>

#include "binary/binary.hpp"
#include "deps/glibc_pin.hpp"
#include "manifest/report.hpp"
#include "release/trial.hpp"

namespace ship {
namespace {

/// Releases `target_count` targets with the runtime tests, and compares what each game printed.
void check_release_output(const Trial& trial, const std::string& options, std::size_t target_count,
                          const std::string& expected_output) {
  trial.run("release " + options);
  const auto reports = parse_reports(read_file(trial.dist() / "report/report.json"));
  REQUIRE(reports.size() == target_count);
  for (const Report& report : reports) {
    INFO(report.subject);
    CHECK(replace_all(report.check_output, "\r", "") == expected_output);
  }
}

std::string list_archive(const Trial& trial, const std::string& archive_name) {
  return join(list_files(trial.unpacked(archive_name)), "\n");
}

Toolchain install_toolchain(const Target& target) {
  Toolchain toolchain = toolchain_for(target, "2.17");
  toolchain.install();
  return toolchain;
}

/// Runs the target's g++ on `source`, in `directory` and with an empty environment.
Outcome compile_source(const Toolchain& toolchain, const fs::path& directory,
                       const std::string& source, const Strings& options) {
  write_file(directory / "source.cpp", source);
  Command command{{toolchain.get_program_path("g++"), "source.cpp"}, directory, Environment{}};
  command.arguments.append_range(options);
  if (toolchain.sysroot) {
    command.arguments.push_back("--sysroot=" + toolchain.sysroot->path().string());
  }
  return capture(command);
}

TEST_CASE("the minimum glibc error names each symbol and the highest version") {
  const std::string log =
      "newer.o:(.data.gettid+0x0): undefined reference to `gettid.requires.glibc.2.30'\n"
      "undefined reference to `getrandom.requires.glibc.2.25'\n"
      "ld: hidden symbol `gettid.requires.glibc.2.30' isn't defined\n";
  CHECK_THAT(explain_floor(log, target_named("linux-x64"), "2.17"),
             ContainsSubstring("getrandom (glibc 2.25), gettid (glibc 2.30), but") &&
                 ContainsSubstring("glibc = \"2.30\""));
  CHECK(explain_floor("undefined reference to `draw'", target_named("linux-x64"), "2.17").empty());
}

TEST_CASE("a compiler searches only the cache for programs, headers and libraries", "[slow]") {
  for (const Target& target : all_targets) {
    const ScratchFolder directory;
    const Outcome result = compile_source(install_toolchain(target), directory.path(),
                                          "int main() {}\n", {"-v", "-Wl,--verbose"});
    INFO(result.errors);
    REQUIRE(result.status == 0);
    int path_count = 0;
    // Subcommands and include directories are indented; the linker reports each attempt.
    for (const auto& line : split(result.errors + result.output, "\n")) {
      for (const std::string prefix : {" ", "attempt to open "}) {
        if (line.starts_with(prefix + "/") && !line.starts_with(" /*") &&
            !line.starts_with(prefix + (fs::temp_directory_path() / "cc").string())) {
          CHECK(line.starts_with(prefix + cache_folder().string()));
          ++path_count;
        }
      }
    }
    CHECK(path_count > 10);
  }
}

TEST_CASE("-Werror still applies to the warnings that GCC 12 had", "[slow]") {
  const ScratchFolder directory;
  const Outcome result =
      compile_source(install_toolchain(target_named("win64")), directory.path(),
                     "int main() { int unused_value; }\n", {"-c", "-Wall", "-Werror"});
  CHECK_THAT(result.errors, ContainsSubstring("-Werror=unused-variable"));
}

TEST_CASE("a Windows object file may have more than 32,767 sections", "[slow]") {
  std::string source;
  for (int index = 0; index < 33'000; ++index) {
    source += std::format("int value_{0} = {0} + 1;\n", index);
  }
  for (const char* name : {"win32", "win64"}) {
    const ScratchFolder directory;
    const Outcome result = compile_source(install_toolchain(target_named(name)), directory.path(),
                                          source, {"-c", "-fdata-sections"});
    INFO(result.errors);
    CHECK(result.status == 0);
  }
}

TEST_CASE("win32 is large-address-aware, with a stack size that a project can change", "[slow]") {
  const Toolchain toolchain = install_toolchain(target_named("win32"));
  const auto dump_headers = [&](const Strings& options) {
    const ScratchFolder directory;
    REQUIRE(compile_source(toolchain, directory.path(), "int main() {}\n", options).status == 0);
    return output_of({{toolchain.get_program_path("objdump"), "-p", directory.path() / "a.exe"}});
  };
  CHECK_THAT(dump_headers({}), ContainsSubstring("large address aware") &&
                                   ContainsSubstring("SizeOfStackReserve\t00800000"));
  CHECK_THAT(dump_headers({"-Wl,--stack,0x1000000"}),
             ContainsSubstring("SizeOfStackReserve\t01000000"));
}

TEST_CASE("windres converts code pages with the locked iconv modules", "[slow]") {
  const ScratchFolder directory;
  write_file(directory.path() / "text.rc", "STRINGTABLE { 1, \"\xc6\xc6\" }\n");
  const Outcome result =
      capture({{install_toolchain(target_named("win64")).get_program_path("windres"),
                "--codepage=1251", "text.rc", "text.res"},
               directory.path(),
               Environment{{"LD_DEBUG", "files"}}});
  REQUIRE(result.status == 0);
  CHECK(read_file(directory.path() / "text.res").contains("\x16\x04\x16\x04"));  // U+0416
  CHECK_THAT(result.errors, ContainsSubstring("/gconv/CP1251.so") &&
                                !ContainsSubstring("file=/usr/lib/x86_64-linux-gnu/gconv"));
}

TEST_CASE("code that GCC 12 compiled releases with its default standards", "[slow]") {
  const Trial trial("legacy");
  check_release_output(trial, "", 4, "201710 201703 1 text\n");
  for (const char* archive : {"game-1.0.0-linux-x64.tar.gz", "game-1.0.0-win32.zip"}) {
    CHECK_THAT(list_archive(trial, archive),
               !ContainsSubstring(".so") && !ContainsSubstring(".dll"));
  }
}

TEST_CASE("C++23, modules, OpenMP, LTO and hardening options work on every target", "[slow]") {
  check_release_output(Trial("features"), "", 4, "500507 3145728 2.25 2.25 gcc 16\n");
}

TEST_CASE("import std works", "[slow]") {
  check_release_output(Trial("import_std"), "--target linux-x86 --target win64", 2, "3\n");
}

TEST_CASE("exceptions cross a shared library and a plug-in on every target", "[slow]") {
  const Trial trial("shared_libraries");
  check_release_output(trial, "", 4, "1.5 library plug-in 0\n");
  for (const char* archive : {"game-1.0.0-linux-x64.tar.gz", "game-1.0.0-win32.zip"}) {
    CHECK_THAT(list_archive(trial, archive),
               ContainsSubstring("libstdc++-") && ContainsSubstring("licenses/gcc-runtime.txt"));
  }
}

TEST_CASE("exceptions cross a dependency's shared library", "[slow]") {
  const Trial trial("cxx_dependency");
  trial.shell("cmake -E tar cf engine.tar --mtime=2000-01-01 engine && rm -r engine");
  trial.add("ship.lock", std::format("[engine]\nfile = 'engine.tar'\nversion = '1'\nsha256 = '{}'\n"
                                     "license = 'MIT'\nlicense_files = ['CMakeLists.txt']\n",
                                     sha256_of_file(trial.project / "engine.tar")));
  check_release_output(trial, "--target linux-x64 --target win32", 2, "dependency\n");
}

TEST_CASE("the shared C++ runtime cannot interpose on the system's libstdc++", "[slow]") {
  const Toolchain toolchain = install_toolchain(target_named("linux-x64"));
  const fs::path library = toolchain.get_shared_runtime_directory() / "libstdc++-ship.so.6";
  CHECK(list_symbols(*toolchain.compiler, library, "u").empty());
  const Binary binary = read_binary(MappedFile(library).bytes());
  CHECK(binary.exports.size() > 1000);
  CHECK(std::ranges::all_of(binary.exports,
                            [](const Export& symbol) { return symbol.version == "SHIP_CXX"; }));
}

TEST_CASE("SDL builds in a cache whose path has a space, to the same bytes", "[slow]") {
  const auto release_and_hash = [](const Trial& trial) {
    trial.commit();
    trial.run("release --no-run --target linux-x64");
    return sha256_of_file(trial.dist() / "game-1.0.0-linux-x64.tar.gz");
  };
  Trial relocated("sdl");
  relocated.use_own_cache();
  CHECK(release_and_hash(relocated) == release_and_hash(Trial("sdl")));
}

}  // namespace
}  // namespace ship
