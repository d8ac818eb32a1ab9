// What a second release may skip, and what it must not.
#include <algorithm>
#include <catch2/generators/catch_generators.hpp>
#include <random>
#include <ranges>
#include <set>

#include "trial.hpp"

namespace ship {
namespace {

constexpr const char* build_step = "build win64";

std::string read_program(const Trial& trial) {
  return read_file(trial.unpacked(tiny_zip) / "tiny.exe");
}

/// Makes the program hold the C string expression.
void print_at_start(const Trial& trial, const std::string& expression) {
  trial.add("main.c", std::format("__attribute__((constructor)) static void print_text(void) {{ "
                                  "puts({}); }}\n",
                                  expression));
}

TEST_CASE("a release is skipped only while the contents of its inputs are unchanged") {
  Trial trial;
  trial.add("more.cmake",
            "target_compile_definitions(tiny PRIVATE TEXT=\"flavor $ENV{FLAVOR}\")\n");
  print_at_start(trial, "TEXT");
  trial.release();
  trial.shell("touch main.c data/level.txt");
  CHECK_THAT(trial.release(), !ContainsSubstring(build_step));

  trial.shell(
      "cp -p main.c ../old; sed -i s/answer\\ is/result\\ is/ main.c; touch -r ../old main.c");
  trial.release();
  CHECK(read_program(trial).contains("result is"));

  trial.environment["FLAVOR"] = "demo";
  trial.release();
  CHECK(read_program(trial).contains("flavor demo"));

  write_file(trial.project / "build/ship/win64/out" / tiny_zip, "damaged");
  CHECK_THAT(trial.release(), ContainsSubstring(build_step));
}

TEST_CASE("a build that reads outside the sources is never skipped", "[slow]") {
  const Trial trial;
  const auto [file, text] = GENERATE(table<std::string, std::string>({
      {"more.cmake", "install(FILES ../note TYPE BIN)"},
      {"more.cmake", R"(file(READ "${PROJECT_SOURCE_DIR}/../note" text)
                        file(WRITE "${PROJECT_BINARY_DIR}/note" "${text}")
                        install(FILES "${PROJECT_BINARY_DIR}/note" TYPE BIN))"},
      {"more.cmake", R"(add_custom_target(copier ALL COMMAND sh "${PROJECT_SOURCE_DIR}/copy.sh")
                        install(FILES "${PROJECT_BINARY_DIR}/note" TYPE BIN))"},
      {"more.cmake", R"cmake(
          install(CODE "file(INSTALL \"${PROJECT_SOURCE_DIR}/../note\" DESTINATION /ship/game/bin)"))cmake"},
      {"more.cmake", R"(list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/..")
                        include(Note)
                        file(WRITE "${PROJECT_BINARY_DIR}/note" "${text}")
                        install(FILES "${PROJECT_BINARY_DIR}/note" TYPE BIN))"},
      {"ship.toml", "files = { '../note' = 'bin/' }"},
  }));
  CAPTURE(text);
  trial.add(file, text);
  trial.add("copy.sh", "cp \"$(dirname \"$0\")/../note\" .\n");
  trial.add("../note", "one");
  trial.add("../Note.cmake", "set(text one)\n");
  trial.release();
  trial.add("../note", " two");
  trial.add("../Note.cmake", "set(text \"one two\")\n");
  trial.release();
  CHECK(read_file(trial.unpacked(tiny_zip) / "note") == "one two");
}

TEST_CASE("a header outside the project is followed, and its path is not kept") {
  const Trial trial;
  trial.add("../engine/number.h", "#define NUMBER \"number 1 \"\nconst char *file = __FILE__;\n");
  trial.add("main.c", "#include \"../engine/number.h\"\n");
  print_at_start(trial, "NUMBER); puts(file");
  trial.release();
  trial.shell("sed -i s/1/2/ ../engine/number.h");
  trial.release();
  CHECK(read_program(trial).contains("number 2"));
  CHECK_FALSE(read_program(trial).contains(trial.scratch.path().string()));
}

TEST_CASE("the object cache never keeps a stale object", "[slow]") {
  Trial trial;
  trial.environment["CCACHE_SLOPPINESS"] = "time_macros,pch_defines,file_stat_matches";
  trial.add("second/text.h", "#define TEXT \"second header\"\n");
  trial.add("precompiled.h", "#define PRECOMPILED \"precompiled 1\"\n");
  trial.add("blob.txt", "included 1");
  trial.add("embedded.txt", "embedded 1");
  trial.add("date.c",
            "#include <stdio.h>\n__attribute__((constructor)) static void print_date(void) "
            "{ puts(__DATE__); }\n");
  trial.add("blob.c", "__asm__(\".text\\n.globl blob\\nblob: .incbin \\\"\" BLOB \"\\\"\");\n");
  trial.add("embedded.c", "const char embedded[] = {\n#embed \"embedded.txt\"\n, 0};\n");
  trial.add("more.cmake", R"(
    target_sources(tiny PRIVATE date.c blob.c embedded.c)
    target_compile_definitions(tiny PRIVATE BLOB="${PROJECT_SOURCE_DIR}/blob.txt")
    target_include_directories(tiny PRIVATE first second)
    target_precompile_headers(tiny PRIVATE precompiled.h))");
  trial.add("main.c", "#include <text.h>\nextern const char blob[], embedded[];\n");
  print_at_start(trial, "TEXT); puts(PRECOMPILED); puts(blob); puts(embedded");
  trial.environment["SOURCE_DATE_EPOCH"] = "1000000000";
  trial.release();

  const auto release_after = [&](const std::string& script) {
    trial.shell(script);
    trial.release();
    return read_program(trial);
  };
  CHECK(release_after("sed -i s/1/2/ precompiled.h").contains("precompiled 2"));
  const std::string program = release_after("sed -i s/1/2/ blob.txt embedded.txt");
  CHECK(program.contains("included 2"));
  CHECK(program.contains("embedded 2"));
  CHECK(release_after("mkdir first; sed s/second/first/ second/text.h >first/text.h")
            .contains("first header"));
  trial.environment["SOURCE_DATE_EPOCH"] = "1500000000";
  CHECK(release_after("true").contains("Jul 14 2017"));
  release_after(R"(sed -i 's/incbin /incbin\\t/' blob.c)");
  CHECK(release_after("sed -i s/2/3/ blob.txt").contains("included 3"));
}

TEST_CASE("the object cache serves the users of a precompiled header", "[slow]") {
  Trial trial;
  const fs::path statistics = trial.scratch.path() / "statistics";
  trial.environment["CCACHE_STATSLOG"] = statistics;
  trial.add("more.cmake", "target_precompile_headers(tiny PRIVATE <stdio.h>)\n");
  trial.release();
  fs::remove(statistics);
  trial.add("data/level.txt", "two");
  trial.release();
  CHECK_THAT(read_file(statistics), ContainsSubstring("main.c\ndirect_cache_hit"));
}

/// Applies one random change to a project whose CMake file finds its sources and data by globs.
void apply_random_change(const Trial& trial, std::mt19937& random, int step) {
  const auto choose_file = [&](const char* directory) {
    const Strings names = list_files(trial.project / directory);
    return trial.project / directory / names.at(random() % names.size());
  };
  const auto create_source = [&] {
    return std::format(
        "#include <stdio.h>\n#include \"value.h\"\n__attribute__((constructor)) "
        "static void print(void) {{ printf(\"{} %d\", VALUE); }}\n",
        step);
  };
  const char* const directory = random() % 2 == 0 ? "code" : "assets";
  const fs::path file = choose_file(directory);
  const fs::path new_file = file.parent_path() / std::format("file{}.c", step);
  const auto old_time = fs::last_write_time(file);
  switch (step % 7) {
    case 0:
      write_file(file, create_source());
      fs::last_write_time(file, old_time);
      break;
    case 1:
      write_file(new_file, create_source());
      break;
    case 2:
      fs::rename(file, new_file);
      break;
    case 3:
      fs::remove(file);
      break;
    case 4:
      write_file(trial.project / "include/value.h", std::format("#define VALUE {}\n", step));
      break;
    case 5:
      trial.shell("sed -i 's/\" ON)/\" NO)/; t; s/\" NO)/\" ON)/' more.cmake");
      break;
    default:
      trial.commit();
  }
}

TEST_CASE("after random edits, renames, deletions and commits, a warm release is a cold one") {
  Trial trial;
  trial.add("more.cmake", R"(
    option(WITH_ASSETS "" ON)
    file(GLOB sources code/*.c)
    target_sources(tiny PRIVATE ${sources})
    target_include_directories(tiny PRIVATE include)
    target_compile_definitions(answer PRIVATE "REVISION=\"${SHIP_REVISION}\"")
    file(COPY assets DESTINATION .)
    add_custom_command(TARGET answer POST_BUILD VERBATIM
      COMMAND "${CMAKE_COMMAND}" -E copy_directory "${PROJECT_SOURCE_DIR}/assets" copied)
    install(DIRECTORY "${PROJECT_BINARY_DIR}/copied" TYPE BIN)
    if(WITH_ASSETS)
      install(DIRECTORY "${PROJECT_BINARY_DIR}/assets" TYPE BIN)
    endif())");
  trial.add("answer.c", "const char *get_revision(void) { return REVISION; }\n");
  trial.add("include/value.h", "#define VALUE 0\n");
  for (const char* name : {"a.c", "b.c", "c.c", "d.c"}) {
    trial.add(std::format("code/{}", name), "typedef int unused;\n");
    trial.add(std::format("assets/{}", name), name);
  }
  trial.commit();
  trial.release();

  std::mt19937 random(12);
  std::vector<int> steps(std::from_range, std::views::iota(0, 14));
  std::ranges::shuffle(steps, random);
  std::set<std::string> distinct_results;
  for (const int step : steps) {
    CAPTURE(step);
    apply_random_change(trial, random, step);
    trial.release();
    // The cold release has another path, no build directory and no object cache.
    trial.shell(
        "rm -rf ../cold; mkdir ../cold; tar c --exclude=./build --exclude=./dist . | tar x -C "
        "../cold");
    Command cold = trial.command("release --no-run --target win64 --project ../cold");
    (*cold.environment)["CCACHE_DISABLE"] = "1";
    output_of(cold);
    const std::string checksums = read_file(trial.dist() / "SHA256SUMS");
    REQUIRE(checksums == read_file(trial.scratch.path() / "cold/dist/SHA256SUMS"));
    distinct_results.insert(checksums);
  }
  CHECK(distinct_results.size() > steps.size() / 2);
}

TEST_CASE("a release after the cache is emptied gives the same bytes", "[slow]") {
  Trial trial;
  trial.use_own_cache();
  const std::string release = "release --no-run --target linux-x64";
  trial.run(release);
  const std::string sums = read_file(trial.dist() / "SHA256SUMS");
  trial.run("clean");
  CHECK_THAT(trial.run(release), ContainsSubstring("make the sysroot"));
  CHECK(read_file(trial.dist() / "SHA256SUMS") == sums);
}

TEST_CASE("a patched copy follows its patches and its original", "[slow]") {
  const Trial trial;
  for (const char* name : {"data/gone.txt", "data/été.txt", "data/plain.txt"}) {
    trial.add(name, "old\n");
  }
  trial.add("ship.toml", "patches = ['../fix.patch']\n");
  trial.commit();
  trial.shell("rm data/gone.txt; echo new >data/été.txt; git diff >../fix.patch; git checkout .");
  trial.release();
  CHECK(read_file(trial.unpacked(tiny_zip) / "data/été.txt") == "new\n");
  CHECK_FALSE(fs::exists(trial.unpacked(tiny_zip) / "data/gone.txt"));
  CHECK_THAT(trial.release(), !ContainsSubstring(build_step));

  trial.shell(
      "ln -s plain.txt data/link; git add data; git diff --cached >../fix.patch; git reset --hard");
  trial.release();
  CHECK(read_file(trial.unpacked(tiny_zip) / "data/link") == "old\n");

  trial.shell(": >../fix.patch; echo new >data/plain.txt");
  trial.release();
  const fs::path data = trial.unpacked(tiny_zip) / "data";
  CHECK(read_file(data / "été.txt") + read_file(data / "gone.txt") +
            read_file(data / "plain.txt") ==
        "old\nold\nnew\n");
}

TEST_CASE("a game's CMake files are told the revision, and each change of it", "[slow]") {
  const Trial trial;
  trial.add("more.cmake", R"(
    file(WRITE "${PROJECT_BINARY_DIR}/revision" "${SHIP_REVISION}")
    install(FILES "${PROJECT_BINARY_DIR}/revision" TYPE BIN))");
  const auto revision = [&] {
    trial.release();
    return read_file(trial.unpacked(tiny_zip) / "revision");
  };
  CHECK(revision().empty());
  trial.commit();
  const std::string commit(trim(trial.shell("git rev-parse HEAD")));
  CHECK(revision() == commit + " clean");
  trial.shell("git tag v1.2.3; echo >>data/level.txt");
  CHECK(revision() == commit + " dirty v1.2.3");
}

}  // namespace
}  // namespace ship
