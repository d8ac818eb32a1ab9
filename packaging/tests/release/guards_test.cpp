// The same bytes anywhere, and a whole dist/ whatever happens.
#include <csignal>
#include <format>
#include <random>

#include "trial.hpp"

namespace ship {
namespace {

void add_library(const Trial& trial) {
  trial.add("extra.c", "const char *extra(void) { return __FILE__; }\n");
  trial.add("ship.lock", std::format("[extra]\nfile = 'extra.c'\nversion = '1'\nsha256 = '{}'\n"
                                     "license = 'MIT'\nlicense_files = 'extra.c'\n"
                                     "library = {{ name = 'extra', sources = 'extra.c' }}\n",
                                     sha256_of_file(trial.project / "extra.c")));
  trial.add("ship.toml", "dependencies = 'extra'\nlibraries = 'extra'\n");
  write_file(trial.project / "main.c",
             "#include <stdio.h>\nconst char *extra(void);\nint answer(void);\n"
             "int main(void) { return printf(\"%s %s %d\", __FILE__, extra(), answer()) < 0; }\n");
}

TEST_CASE("two clones with separate caches give the same SHA256SUMS", "[slow]") {
  Trial first;
  first.use_own_cache();
  add_library(first);
  first.add("data/zèbre.txt", "z");
  first.commit();
  first.run("release --no-run --jobs 1");

  Trial second;
  second.use_own_cache();
  second.environment["TZ"] = "Asia/Tokyo";
  second.environment["LC_ALL"] = "C";
  second.environment["CFLAGS"] = "-O0";
  second.shell(
      std::format("umask 077; git clone -q {} ../a/deeper/clone; cd ../a/deeper/clone; "
                  "{} release --no-run --jobs 3",
                  shell_quoted(first.project.string()), shell_quoted(Trial::ship().string())));
  const std::string sums = read_file(first.dist() / "SHA256SUMS");
  CHECK(split(sums, "\n").size() == 12);
  CHECK(read_file(second.scratch.path() / "a/deeper/clone/dist/SHA256SUMS") == sums);
}

TEST_CASE("a check of reproducibility names what differs", "[slow]") {
  const Trial trial;
  CHECK_THAT(trial.release("--check-reproducible"), ContainsSubstring("the same bytes"));
  trial.add("more.cmake",
            "string(RANDOM luck)\nfile(WRITE \"${PROJECT_BINARY_DIR}/luck.txt\" ${luck})\n"
            "install(FILES \"${PROJECT_BINARY_DIR}/luck.txt\" TYPE BIN)\n");
  trial.add("CMakeLists.txt", "\n");
  CHECK_THAT(trial.release("--check-reproducible", 1),
             ContainsSubstring("luck.txt differs") && !ContainsSubstring("tiny.exe differs"));
}

TEST_CASE("an interruption at any moment leaves dist/ whole, and the next run succeeds", "[slow]") {
  Trial trial;
  trial.use_own_cache();
  add_library(trial);
  // The compiler stays: unpacking it would be nearly all of a run.
  const auto remove_built_files = [&] {
    for (const char* kind : {"libraries", "objects", "prefixes", "sources"}) {
      remove_tree(trial.cache() / kind);
    }
    remove_tree(trial.project / "build");
  };
  trial.release();
  remove_built_files();
  const auto start = std::chrono::steady_clock::now();
  trial.release();
  const auto whole_run = std::chrono::duration_cast<std::chrono::milliseconds>(
      std::chrono::steady_clock::now() - start);
  const std::string sums = read_file(trial.dist() / "SHA256SUMS");

  std::mt19937 random(20);
  int interrupted = 0;
  for (int round = 0; round < 20; ++round) {
    // The published archive must differ from the one being made, or replacing it would show
    // nothing.
    trial.add("data/round.txt", "x");
    trial.release();
    const std::string before = read_file(trial.dist() / "SHA256SUMS");
    fs::remove(trial.project / "data/round.txt");
    const bool cold = round % 2 == 0;
    if (cold) {
      remove_built_files();
    }
    const auto moment = whole_run * static_cast<int>(random() % 100) / (cold ? 100 : 150);
    CAPTURE(round, moment.count());
    {
      Process release(trial.command("release --no-run --target win64"), Process::Output::captured);
      interrupted += release.wait_for(moment) ? 0 : 1;
      release.send(round % 4 < 2 ? SIGKILL : SIGINT);
      release.wait();
    }
    const std::string after = read_file(trial.dist() / "SHA256SUMS");
    CHECK((after == before || after == sums));
    trial.shell("cd dist && sha256sum --check SHA256SUMS");
    trial.release();
    CHECK(read_file(trial.dist() / "SHA256SUMS") == sums);
  }
  CHECK(interrupted >= 10);
}

TEST_CASE("a full disk leaves dist/ whole, and the next run succeeds", "[slow]") {
  if (capture({{"bwrap", "--dev-bind", "/", "/", "true"}}).status != 0) {
    SKIP("a small disk needs user namespaces");
  }
  Trial trial;
  add_library(trial);
  trial.environment["SHIP"] = Trial::ship();
  // What is built goes to the small disk; the compiler would not fit there.
  trial.use_own_cache();
  for (const char* kind : {"libraries", "objects", "prefixes", "sources"}) {
    fs::create_directory_symlink(trial.scratch.path() / "disk/cache", trial.cache() / kind);
  }
  // Each round leaves less room than the one before, so that another step meets the end of it.
  const Outcome outcome = capture({{"bwrap", "--dev-bind", "/", "/", "--size", "16000000",
                                    "--tmpfs", trial.scratch.path() / "disk", "sh", "-exc", R"(
          mkdir ../disk/cache && cp -r . ../disk/game && cd ../disk/game
          release() { "$SHIP" release --no-run --target win64; }
          release
          for room in 1500 800 500 300 150 60 20 0; do
            head -c 200000 /dev/urandom >data/noise
            case $room in 1500 | 300 | 20) rm -r build ../cache/* ;; esac
            cp dist/SHA256SUMS before
            cat /dev/zero >../filler || truncate -s -${room}K ../filler
            release || { echo stopped; cmp before dist/SHA256SUMS; }
            (cd dist && sha256sum --check SHA256SUMS)
            rm ../filler
            release
            "$SHIP" verify --static dist/*.zip
          done)"},
                                   trial.project,
                                   trial.environment});
  INFO(outcome.errors);
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.output, ContainsSubstring("stopped\n"));
  CHECK_THAT(outcome.errors, ContainsSubstring("No space left"));
}

TEST_CASE("two releases at once share a cache", "[slow]") {
  Trial first;
  Trial second;
  first.use_own_cache();
  second.environment["SHIP_CACHE"] = first.cache();
  add_library(first);
  add_library(second);
  Process other(second.command("release --no-run --target win64"), Process::Output::captured);
  first.release();
  CHECK(other.wait() == 0);
  CHECK(read_file(first.dist() / "SHA256SUMS") == read_file(second.dist() / "SHA256SUMS"));
}

}  // namespace
}  // namespace ship
