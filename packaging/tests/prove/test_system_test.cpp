#include "prove/test_system.hpp"

#include <unistd.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "prove/centos.hpp"
#include "prove/copy_tree.hpp"
#include "prove/sandbox.hpp"
#include "prove_fixture.hpp"

using namespace ship;
using Catch::Matchers::ContainsSubstring;

namespace {

/// Sets or unsets an environment variable until the end of the scope.
class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::optional<std::string>& value) : name_(name) {
    if (const char* previous = std::getenv(name)) {
      previous_value_ = previous;
    }
    assign_value(value);
  }
  ~ScopedVariable() { assign_value(previous_value_); }
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;

 private:
  void assign_value(const std::optional<std::string>& value) const {
    CHECK((value ? setenv(name_, value->c_str(), 1) : unsetenv(name_)) == 0);
  }

  const char* name_;
  std::optional<std::string> previous_value_;
};

}  // namespace

TEST_CASE("without namespaces a game runs, and only the checks that need a sandbox are not run") {
  Fixture fixture("good");
  fixture.with_window({"key space", "expect colour 10 10 #00ff00"});
  fixture.with_launcher();
  Strings limits;
  run_without_namespaces([&] { limits = host_limits(fixture.game.target); });
  CHECK_THAT(limits.at(0), ContainsSubstring("user namespaces"));

  const Report report = fixture.prove_without_namespaces();
  Strings not_run;
  for (const Check& check : report.checks) {
    if (check.status != Status::passed) {
      CHECK(check.status == Status::not_run);
      not_run.push_back(check.id);
    }
  }
  CHECK(not_run ==
        (geteuid() == 0 ? Strings{"sandbox", "old-glibc", "R3"} : Strings{"sandbox", "old-glibc"}));
  CHECK_THAT(check_named(report, "old-glibc").detail, ContainsSubstring("user namespaces"));
}

TEST_CASE("without namespaces the run conditions still detect faults") {
  CHECK(failed_checks(Fixture("follows-locale").prove_without_namespaces()) == Strings{"R10"});
  CHECK(check_named(Fixture("writes-beside-itself").prove_without_namespaces(), "R3").status ==
        (geteuid() == 0 ? Status::not_run : Status::failed));
}

TEST_CASE("a game loads the test system's libraries, not the host's") {
  const bool sandbox = GENERATE(true, false);
  const Fixture fixture("lists-libraries");
  const Report report = sandbox ? fixture.prove() : fixture.prove_without_namespaces();
  CHECK_THAT(report.check_output, ContainsSubstring("libxcb.so") && ContainsSubstring("libc.so"));
  for (const auto& line : split(report.check_output, "\n")) {
    if (line.contains(".so")) {
      CHECK_THAT(line, ContainsSubstring(ensure_layer("debian13-desktop-amd64").string()));
    }
  }
}

TEST_CASE("an OpenGL game draws on every target, with and without namespaces", "[slow]") {
  const Target target = GENERATE(from_range(all_targets));
  const bool sandbox = GENERATE(true, false);
  CAPTURE(target.name, sandbox);
  Fixture fixture(std::format("game{}", target.program_extension()), target.name);
  fixture.compile("opengl_game.c", target.is_linux() ? Strings{"-l:libGL.so.1", "-l:libX11.so.6"}
                                                     : Strings{"-mwindows", "-lopengl32"});
  fixture.with_window({"expect colour 10 10 #00ff00"});
  fixture.game.manifest.check.clear();
  fixture.game.manifest.needs = {"opengl"};
  const Report report = sandbox ? fixture.prove() : fixture.prove_without_namespaces();
  CHECK(failed_checks(report).empty());
  CHECK(check_named(report, "window").status == Status::passed);
}

TEST_CASE("without namespaces EGL finds Mesa's vendor file, which Wayland requires", "[slow]") {
  const Layers layers = ensure_test_system(target_named("linux-x64"), true);
  const fs::path directory = get_layer_environment(layers, 64).at("__EGL_VENDOR_LIBRARY_DIRS");
  CHECK(list_files(directory) == Strings{"50_mesa.json"});
}

TEST_CASE("a sandbox's root is the union of its layers, and the first layer has precedence") {
  skip_without_sandbox();
  const ScratchFolder directory;
  const Layers layers{directory.path() / "first", directory.path() / "second",
                      ensure_layer("shell")};
  write_file(layers[0] / "usr/share/both", "first ");
  write_file(layers[1] / "usr/share/both", "second ");
  write_file(layers[1] / "usr/share/only/second", "merged ");
  const auto run_script = [&](const char* script) {
    return capture(sandboxed({{"/bin/sh", "-c", script}}, {find_bubblewrap().value(), layers}));
  };
  CHECK(run_script("cat /usr/share/both /usr/share/only/second").output == "first merged ");
  CHECK_THAT(run_script("echo > /usr/share/both").errors, ContainsSubstring("Read-only"));
  CHECK(run_script("test -e /etc/os-release").status == 1);
}

TEST_CASE("checks are not run, and a download fails, if a test system is on no server") {
  const ScratchFolder directory;
  fs::create_directory(directory.path() / "mirror");
  const ScopedVariable cache("SHIP_CACHE", directory.path() / "cache");
  const ScopedVariable mirror("SHIP_MIRROR", "file://" + (directory.path() / "mirror").string());
  const ScopedVariable snapshot("SHIP_SNAPSHOT_URL", "");
  const Fixture fixture("good");
  const Check check = check_named(fixture.prove(), "check");
  CHECK(check.status == Status::not_run);
  CHECK_THAT(check.detail, ContainsSubstring("debian13-desktop-amd64 is unavailable"));
  CHECK_THROWS_AS(download_test_systems(fixture.game.target, {}), Error);
}

TEST_CASE("only the test systems that a game's runs use are downloaded", "[slow]") {
  const auto list_downloads = [](const char* target, const TestRequirements& requirements) {
    Strings names;
    for (const PackageSet& set : download_test_systems(target_named(target), requirements)) {
      names.push_back(set.get_name());
    }
    return join(names, " ");
  };
  CHECK(list_downloads("win64", {.window = false}) == "system-wine-amd64 system-base system-shell");
  CHECK_THAT(list_downloads("win64", {}), ContainsSubstring("xvfb") && !ContainsSubstring("mesa"));
  CHECK_THAT(list_downloads("win64", {.needs = {"opengl"}}), ContainsSubstring("mesa-amd64"));
  CHECK_THAT(list_downloads("linux-x64", {.wayland = false, .glibc = "2.36"}),
             ContainsSubstring("qemu") && !ContainsSubstring("weston"));
}

TEST_CASE("the conda-forge URL comes from SHIP_CONDA_CHANNEL or from the host's configuration") {
  const ScratchFolder directory;
  const ScopedVariable path("PATH", directory.path());
  const ScopedVariable unset_channel("SHIP_CONDA_CHANNEL", std::nullopt);
  CHECK(!find_conda_forge_url());

  write_file(directory.path() / "conda", "#!/bin/sh\necho 'channel_alias: file:///alias'\n");
  fs::permissions(directory.path() / "conda", fs::perms::owner_all);
  CHECK(find_conda_forge_url() == "file:///alias/conda-forge");

  const ScopedVariable channel("SHIP_CONDA_CHANNEL", "file:///channel");
  CHECK(find_conda_forge_url() == "file:///channel");
  const ScopedVariable empty_channel("SHIP_CONDA_CHANNEL", "");
  CHECK(!find_conda_forge_url());
}

TEST_CASE("copy_tree keeps symlinks and execute bits, and makes read-only files writable") {
  const ScratchFolder directory;
  const fs::path source = directory.path() / "source";
  const auto read_execute = fs::perms::owner_read | fs::perms::owner_exec;
  write_file(source / "bin/game", "program");
  fs::create_symlink("bin/game", source / "link");
  fs::permissions(source / "bin/game", read_execute);
  fs::permissions(source / "bin", read_execute);

  copy_tree(source, directory.path() / "copy", CopyMode::contents);
  CHECK(fs::read_symlink(directory.path() / "copy/link") == "bin/game");
  CHECK(read_file(directory.path() / "copy/link") == "program");
  CHECK(fs::status(directory.path() / "copy/bin/game").permissions() == fs::perms::owner_all);

  copy_tree(source, directory.path() / "links", CopyMode::hard_links);
  CHECK(fs::equivalent(source / "bin/game", directory.path() / "links/bin/game"));
}
