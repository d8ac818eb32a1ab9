// What must not reach an archive, and what must not be lost from it or from dist/.
#include <catch2/generators/catch_generators.hpp>

#include "base/write_restriction.hpp"
#include "manifest/manifest.hpp"
#include "trial.hpp"

namespace ship {
namespace {

// In two parts, so that no secret scanner takes this file for a key.
std::string create_key_text(const std::string& line_end) {
  return std::format("-----BEGIN {0} KEY-----{1}{2}{1}-----END {0} KEY-----{1}", "PRIVATE",
                     line_end, std::string(64, 'A'));
}

TEST_CASE("ignored files are neither packed nor embedded, and are listed") {
  const Trial trial;
  trial.add(".gitignore", "*.psd\n");
  trial.add("data/hero.psd", "private layers");
  trial.add("use.cpp",
            "#include <cstdio>\n#include \"assets.hpp\"\n"
            "static int count = std::puts(assets::files()[0].name);\n");
  trial.add("more.cmake", R"(
    enable_language(CXX)
    find_package(Ship REQUIRED)
    target_sources(tiny PRIVATE use.cpp)
    ship_embed(tiny NAME assets DIRECTORY data))");
  trial.add("data/level.txt", "public level");
  trial.commit();
  CHECK_THAT(trial.release(), ContainsSubstring("git ignores them: data/hero.psd"));
  const fs::path game = trial.unpacked(tiny_zip);
  CHECK(list_files(game / "data") == Strings{"level.txt"});
  CHECK(read_file(game / "tiny.exe").contains("public level"));
  CHECK_FALSE(read_file(game / "tiny.exe").contains("private layers"));

  trial.add("ship.toml", "include = ['data/*.psd']\n");
  trial.release();
  CHECK(holds(trial.unpacked(tiny_zip) / "data/hero.psd", "private layers"));
}

TEST_CASE("a credential or a private key is refused outside git, unless include names it",
          "[slow]") {
  const auto [file, text, culprit] = GENERATE(table<std::string, std::string, std::string>({
      {"data/.env", "TOKEN=dummy", "data/.env is a credentials file"},
      {"data/server.txt", create_key_text("\r\n"), "data/server.txt holds a private key"},
      {"data/account.json", '"' + create_key_text("\\n") + '"', "account.json holds a private key"},
      {"answer.c", "const char *get_key(void) { return \"" + create_key_text("\\n") + "\"; }",
       "libanswer.dll holds a private key"},
  }));
  const Trial trial;
  trial.add("data/readme.txt", "A key begins with -----BEGIN PRIVATE KEY-----.\n");
  trial.add(file, text);
  CHECK_THAT(trial.release("", 1), ContainsSubstring(culprit));
  CHECK_FALSE(fs::exists(trial.dist()));
  trial.add("ship.toml", std::format("include = '{}'\n", file));
  trial.release();
}

TEST_CASE("a credentials file is refused when it is embedded") {
  const Trial trial;
  trial.add(".env", "TOKEN=a dummy value\n");
  trial.add("answer.c", "const char settings[] = {\n#embed \".env\"\n};\n");
  CHECK_THAT(trial.release("", 1), ContainsSubstring(".env, which is a credentials file"));
}

TEST_CASE("a later rule overwrites the file of an earlier one") {
  const Trial trial;
  trial.add("overlay/level.txt", "overlay");
  trial.add("more.cmake", R"(
    file(COPY data/ DESTINATION copied)
    file(COPY overlay/ DESTINATION copied)
    install(DIRECTORY "${PROJECT_BINARY_DIR}/copied" TYPE BIN)
    install(DIRECTORY data/ DESTINATION bin/installed)
    install(DIRECTORY overlay/ DESTINATION bin/installed))");
  trial.add("data/quest.txt", "Find the secret key\n" + std::string(60, '1'));
  trial.release();
  const fs::path game = trial.unpacked(tiny_zip);
  CHECK(holds(game / "copied/level.txt", "overlay"));
  CHECK(holds(game / "installed/level.txt", "overlay"));
}

TEST_CASE("a path of the maintainer's machine is refused") {
  const Trial trial;
  trial.add("answer.c", "const char *get_data(void) { return DATA; }\n");
  trial.add("more.cmake",
            "target_compile_definitions(answer PRIVATE DATA=\"${CMAKE_SOURCE_DIR}/data\")\n");
  CHECK_THAT(trial.release("", 1), ContainsSubstring("libanswer.dll holds a path of this machine"));
}

TEST_CASE("empty directories and data appended to a program survive") {
  const Trial trial;
  trial.add("data/saves/.gitkeep", "");
  trial.add("pack.bin", "appended data");
  trial.add("more.cmake", R"(
    install(DIRECTORY DESTINATION bin/mods)
    add_custom_command(TARGET tiny POST_BUILD VERBATIM COMMAND sh -c "cat \"$0\" >>\"$1\""
                       "${PROJECT_SOURCE_DIR}/pack.bin" $<TARGET_FILE:tiny>))");
  trial.commit();
  CHECK_THAT(trial.release("--target linux-x64"), !ContainsSubstring("dirty"));
  for (const auto& [archive, built] :
       Table{{tiny_zip, "win64/game/tiny.exe"}, {tiny_tarball, "linux-x64/game/tiny"}}) {
    const fs::path game = trial.unpacked(archive);
    const std::string program = read_file(game / fs::path(built).filename());
    CHECK(program.ends_with("appended data"));
    CHECK(holds(trial.project / "build/ship" / built, program));
    CHECK(fs::is_empty(game / "data/saves"));
    CHECK(fs::is_directory(game / "mods"));
  }
}

TEST_CASE("appended data stays at the end of a program whose RUNPATH changes", "[slow]") {
  const Trial trial;
  trial.add("more.cmake", R"(
    install(FILES main.c DESTINATION share)
    add_custom_command(TARGET tiny POST_BUILD VERBATIM COMMAND sh -c "printf trailer >>tiny"))");
  CHECK_THAT(trial.run("release --no-run --target linux-x64"), ContainsSubstring("another offset"));
  const fs::path program = trial.unpacked(tiny_tarball) / "bin/tiny";
  CHECK(read_file(program).ends_with("trailer"));
  CHECK(output_of({{program}}) == "the answer is 42\n");
}

TEST_CASE("an empty directory that git cannot record ships, as a change") {
  const Trial trial;
  trial.commit();
  fs::create_directory(trial.project / "data/saves");
  CHECK_THAT(trial.release(),
             ContainsSubstring("data/saves/.gitkeep") && ContainsSubstring("dirty"));
  CHECK(fs::is_directory(trial.unpacked(tiny_zip) / "data/saves"));
}

TEST_CASE("install code installs into the archive with or without DESTDIR") {
  const Trial trial;
  trial.add("more.cmake", R"cmake(
    install(FILES main.c DESTINATION "${CMAKE_INSTALL_PREFIX}/bin")
    install(CODE [[file(WRITE "${CMAKE_INSTALL_PREFIX}/bin/without.txt" "")]])
    install(CODE [[file(WRITE "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/bin/with.txt" "")]]))cmake");
  trial.release();
  const fs::path game = trial.unpacked(tiny_zip);
  for (const char* name : {"main.c", "without.txt", "with.txt"}) {
    CHECK(fs::exists(game / name));
  }
}

TEST_CASE("an install step that fails or leaves the staging directory is reported", "[slow]") {
  const auto [rule, message] = GENERATE(table<std::string, std::string>({
      {"install(FILES main.c DESTINATION /etc/tiny)",
       "/etc/tiny/main.c outside the install prefix"},
      {"install(FILES main.c DESTINATION ../up)", "../up/main.c outside the install prefix"},
      {"install(CODE [[execute_process(COMMAND false)]])", "an install rule failed"},
      {"install(CODE [[file(WRITE \"$ENV{HOST_FILE}\" changed)]])",
       "outside the staging directory"},
      {"install(CODE [[execute_process(COMMAND sh -c \"rm -f \\\"$HOST_FILE\\\"; true\")]])",
       "outside the staging directory"},
      {"install(CODE [[file(CREATE_LINK \"$ENV{HOST_FILE}\" \"${CMAKE_INSTALL_PREFIX}/link\" "
       "SYMBOLIC)]])",
       "outside the project"},
  }));
  if (!can_restrict_writes() && message.contains("staging")) {
    SKIP("this kernel has no Landlock");
  }
  Trial trial;
  trial.add("../host.txt", "original");
  trial.environment["HOST_FILE"] = trial.scratch.path() / "host.txt";
  trial.add("more.cmake", rule);
  CHECK_THAT(trial.release("", 1), ContainsSubstring(message));
  CHECK(holds(trial.scratch.path() / "host.txt", "original"));
}

TEST_CASE("a clean, tagged release moves whole to previous/ when another replaces it") {
  const Trial trial;
  trial.commit();
  trial.shell("git tag v1.2.3");
  trial.release();
  const std::string first_release = sha256_of_tree(trial.dist());
  trial.release();
  CHECK_FALSE(fs::exists(trial.dist() / "previous"));

  trial.add("data/level.txt", "a trial");
  CHECK_THAT(trial.release(), ContainsSubstring("Moved release 1.2.3"));
  CHECK(sha256_of_tree(trial.dist() / "previous/1.2.3") == first_release);

  // The dirty release is not kept. The second one with this tag is, beside the first.
  trial.commit();
  trial.shell("git tag -f v1.2.3");
  CHECK_THAT(trial.release(), !ContainsSubstring("Moved"));
  trial.shell("git tag -d v1.2.3");
  trial.release();
  CHECK(sha256_of_tree(trial.dist() / "previous/1.2.3") == first_release);
  trial.shell("cd dist/previous/1.2.3~2 && sha256sum --check SHA256SUMS");
}

// The first Ship wrote the fixture; its two archives are replaced by placeholders.
TEST_CASE("a dist/ in the first format is kept whole") {
  const Trial trial;
  copy_into_place(fs::path(FIXTURES) / "format1/dist", trial.dist());
  const std::string first_release = sha256_of_tree(trial.dist());
  trial.release();
  CHECK(sha256_of_tree(trial.dist() / "previous/1.0.0") == first_release);
  CHECK_FALSE(fs::exists(trial.dist() / "tiny-1.0.0-linux-x64.tar.gz"));
  trial.run("merge dist/previous/1.0.0 --out ../merged");
  CHECK(holds(trial.scratch.path() / "merged/SHA256SUMS",
              read_file(fs::path(FIXTURES) / "format1/dist/SHA256SUMS")));
}

TEST_CASE("a ship-manifest.json in the first format is read whole") {
  const Manifest manifest =
      parse_manifest(read_file(fs::path(FIXTURES) / "format1/ship-manifest.json"));
  CHECK(manifest.version == "1.0.0");
  CHECK(manifest.check == Strings{"--check"});
  CHECK(manifest.components.at(0).name == "gcc-runtime");
  CHECK(manifest.files.at("data/level.txt").sha256 ==
        sha256_of_file(fs::path(FIXTURES) / "tiny/data/level.txt"));
}

}  // namespace
}  // namespace ship
