// The real program, without a display. R1 to R11 are the run-time faults in docs/playing.md.
#include <algorithm>

#include "assets/assets.hpp"
#include "support.hpp"

namespace cliffhop::test {
namespace {

void check_failure(const Outcome& outcome, int status, const std::string& message) {
  CHECK(outcome.status == status);
  CHECK_THAT(outcome.err, Has(message));
  CHECK(std::ranges::count(outcome.err, '\n') == 1);
}

TEST_CASE("R9: the three physics traces are exact") {
  const Scratch scratch;
  for (const char* const name : {"sprint", "wander", "restart"}) {
    CHECK(scratch.output_of(join("t=\"$SOURCE/tests/physics/", name, "\"\n",
                                 R"(cliffhop --replay "$t.replay" --headless --trace "$t.map")")) ==
          DiskFiles().read(source_path(join("tests/physics/", name, ".tsv"))));
  }
}

TEST_CASE("the options --help, --version and --check print what the contract says") {
  const Scratch scratch;
  scratch.write("é.map", short_course);
  CHECK_THAT(scratch.output_of("cliffhop --help"), Has("--self-test"));
  CHECK_THAT(scratch.output_of("cliffhop --version"),
             Catch::Matchers::Matches("cliffhop \\d+\\.\\d+\\.\\d+.*\n"));
  CHECK(scratch.output_of("cliffhop --check é.map") ==
        "{\"width\": 8, \"height\": 3, \"solid\": 8, \"entities\": 0}\n");
}

TEST_CASE("wrong usage exits with 2") {
  const Scratch scratch;
  for (const char* const arguments :
       {"--nope", "-x", "--replay", "--check", "--headless", "--trace", "a b", "--camera high",
        "--render out.png", "--self-test --check a", "--replay --headless", "--screenshot a.map",
        "--screen title", "--screen nope --screenshot s.png", "--terminal --self-test"}) {
    INFO(arguments);
    check_failure(scratch.run(join("cliffhop ", arguments)), 2, "--help");
  }
}

TEST_CASE("bad input gets one message and exits with 1") {
  const Scratch scratch;
  scratch.write("empty.map", "");
  scratch.write("bad.map", "0 0\n0 \x1b[2J\n");
  scratch.write("bad.replay", "5 fly\n");
  scratch.write("good.replay", "5\n");
  check_failure(scratch.run("cliffhop --check empty.map"), 1, "empty.map: the map is empty");
  check_failure(scratch.run("cliffhop bad.map"), 1, "bad.map:2: column 2 holds \"?[2J\"");
  check_failure(scratch.run("cliffhop nowhere"), 1, "one of: meadow");
  check_failure(scratch.run("cliffhop --replay bad.replay --headless"), 1, "bad.replay:1");
  check_failure(scratch.run("cliffhop --replay no.replay --headless"), 1, "no.replay: cannot read");
  check_failure(scratch.run("cliffhop --replay good.replay --headless --screenshot no/s.png"), 1,
                "no/s.png: cannot write");
  check_failure(scratch.run("cliffhop --check meadow >/dev/full"), 1, "standard output");
  check_failure(scratch.run("timeout 20 cliffhop"), 1, "--terminal");
}

TEST_CASE("a recording replays from another folder, and says when it goes astray") {
  const Scratch scratch;
  scratch.write("a/c.map", short_course);
  scratch.write("keys", "40 right\n");
  const std::string result =
      scratch.output_of("cliffhop --replay keys --headless --record a/run a/c.map");
  CHECK_THAT(result, Has("c: 40 ticks, finish 00:00:18"));
  CHECK(scratch.output_of("mv a b; cliffhop --replay b/run --headless") == result);
  check_failure(scratch.run("sed s/right/left/ b/run >b/edit; cliffhop --replay b/edit --headless"),
                1, "differs from the recorded one at tick 1.");
  CHECK_THAT(scratch.run("cliffhop --replay b/run --headless meadow").err, Has("another layout"));
}

TEST_CASE("a recording finds its own level, whatever that is called") {
  const Scratch scratch;
  scratch.write("keys", "40 right\n");
  for (const char* const name : {"temple", "Level #2"}) {
    scratch.write(join(name, "/map.txt"), "     \n#####");
    scratch.write(join(name, "/metadata.txt"), "start 0 0\ngoal 3 0");
    const std::string result = scratch.output_of(
        join("cd '", name, "'; cliffhop --replay ../keys --headless --record ../run ."));
    CHECK_THAT(result, Has(join(name, ": 40 ticks, finish 00:00:")));
    CHECK(scratch.output_of("cliffhop --replay run --headless") == result);
    CHECK(scratch.output_of(
              R"(sed 's|\./|/gone/|' run >gift; cliffhop --replay gift --headless)") == result);
  }
}

TEST_CASE("the option --screen draws a menu with no window, and saves nothing") {
  CHECK(Scratch().output_of(R"(
    for name in title results; do cliffhop --screen $name --screenshot $name.png; done
    test ! -e profile; test -s title.png; cmp -s title.png results.png || echo differ)") ==
        "differ\n");
}

TEST_CASE("an output that is a pipe is written to, not replaced") {
  const Scratch scratch;
  scratch.write("keys", "7 left\n");
  CHECK(scratch.output_of("mkfifo pipe; cliffhop --replay keys --headless --record pipe >log &\n"
                          "timeout 20 tail -1 pipe; wait $!; test -p pipe") == "7 left\n");
}

TEST_CASE("R1, R2, R3, R7: the self-test passes through a link, from elsewhere, writing nothing") {
  const Scratch scratch;
  scratch.install("my gäme");
  CHECK_THAT(scratch.output_of(R"sh(
    mkdir -p bin elsewhere/data; echo decoy >elsewhere/data/index.txt
    ln -s "../my gäme/cliffhop" bin/link
    list_files() { find "my gäme" elsewhere -printf '%p %m %s %T@\n' | sort; }
    before=$(list_files)
    (cd elsewhere; PATH="../bin:$PATH" link --self-test)
    test "$before" = "$(list_files)"; test ! -e profile)sh"),
             Has(scratch.output_of("sed -n 's/^check [0-9]*/, hash/p' "
                                   "\"$SOURCE/data/replays/meadow.replay\" | tail -n 1")));
}

TEST_CASE("R4: a missing, cut, corrupt or wrongly cased asset is named") {
  const Scratch scratch;
  scratch.install("my gäme");
  const auto self_test_after = [&](const std::string& name, std::string_view harm) {
    return scratch.run(join("cd 'my gäme'; f=data/", name, "; cp -r \"$BUILD/data\" .; ", harm,
                            "; ./cliffhop --self-test"));
  };
  for (const std::string name : {"font.ttf", "sounds/fall.wav", "index.txt"}) {
    check_failure(self_test_after(name, "rm $f"), 1, name);
    check_failure(self_test_after(name, "truncate -s -2 $f"), 1, name);
  }
  for (const std::string name : {"font.ttf", "icon.png"}) {
    check_failure(self_test_after(name, "dd if=/dev/zero of=$f bs=99 count=1 conv=notrunc 2>dd"), 1,
                  name);
  }
  check_failure(self_test_after("icon.png", "mv $f data/Icon.png"), 1, "icon.png");
  CHECK_THROWS_WITH(Assets().read("Tiles.png"), Has("letter case"));
}

TEST_CASE("R5, R8: with no sound or GPU the game runs at 50 Hz, and does not race after a stall") {
  const Scratch scratch;
  scratch.write("r", "30\n");
  const Outcome outcome = scratch.run(R"(
    mkfifo log
    SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=none cliffhop --replay r --verbose >result 2>log &
    exec 3<log; read -r line <&3; echo "$line" >&2
    sleep 0.1; kill -STOP $!; sleep 0.6; resumed=$(date +%s%3N); kill -CONT $!
    cat <&3 >&2; wait $!; printf %s $(($(date +%s%3N) - resumed)))");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.err, Has("renderer software") && Has("warning: no sound"));
  CHECK_THAT(scratch.read("result"), Has("30 ticks"));
  CHECK(parse_number<int>(outcome.out).value_or(0) > 150);
}

TEST_CASE("R10: a decimal-comma locale changes nothing") {
  const Scratch scratch;
  if (scratch.run("localedef -i de_DE -f ISO-8859-1 ./de_DE").status != 0) {
    SKIP("needs Debian's locales package");
  }
  scratch.write("r", "1\n");
  CHECK(scratch.output_of(R"(export LOCPATH="$PWD" LC_ALL=de_DE; locale decimal_point
                             cliffhop --replay r --headless --trace "$SOURCE/tests/physics/sprint.map")") ==
        ",\n1\t170.000000\t500.750000\t-1\n");
}

}  // namespace
}  // namespace cliffhop::test
