// The profile: its format, and all that can happen to its files.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <functional>
#include <random>

#include "base/hash.hpp"
#include "driver.hpp"

namespace cliffhop::app {
namespace {

using namespace test;

std::string some_layout(int number) {
  Hash hash;
  hash.add(static_cast<std::uint64_t>(number));
  return hash.hex();
}

void set_time(Profile& profile, int layout, sim::Ticks time) {
  profile.record_finish(some_layout(layout), {time, 0, "some"}, false, parse_replay("r", "5 left"));
}

sim::Ticks saved_time(const Scratch& scratch, int layout) {
  Profile profile(scratch.path(""));
  CHECK(profile.take_warnings().empty());
  const Record* const record = profile.record(some_layout(layout));
  return record != nullptr ? record->time : -1;
}

std::string sample(std::string_view name) {
  return DiskFiles().read(source_path(join("tests/format1/", name)));
}

pid_t in_another_process(const std::function<void()>& work) {
  const pid_t child = fork();
  if (child == 0) {
    work();
    _exit(0);
  }
  REQUIRE(child > 0);
  return child;
}

// While it exists, no file can grow past `bytes`.
class FullDisk {
 public:
  explicit FullDisk(rlim_t bytes) {
    getrlimit(RLIMIT_FSIZE, &usual_);
    const rlimit small{bytes, usual_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
  }
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;
  ~FullDisk() {
    setrlimit(RLIMIT_FSIZE, &usual_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  rlimit usual_{};
  void (*handler_)(int) = std::signal(SIGXFSZ, SIG_IGN);
};

// The files in tests/format1/ are never changed: every later release must open them whole.
TEST_CASE("the sample save of format 1 opens whole") {
  const ReadSave read = parse_save(sample("save.txt"));
  CHECK((!read.damaged_line && !read.is_newer));
  Settings expected{CameraMode::zone, "moss", false, 30, 100, true, 60};
  expected.keys.bind(Action::jump, *key_typing('z'));
  expected.buttons.bind(Action::fire, Button::b);
  CHECK(read.save.settings == expected);
  CHECK(read.save.finished == LevelNames{"caves", "meadow"});
  CHECK(read.save.records ==
        std::map<Course, Record>{{{"417f72edb7b6c52e", 1}, {497, 0, "meadow"}},
                                 {{"00000000000000ff", 1}, {3099, 1250, "caves"}},
                                 {{"0123456789abcdef", 1}, {9, 0, "/levels/my é.map"}}});
  CHECK(parse_save(to_text(read.save)).save == read.save);
}

TEST_CASE("the sample replay of format 1 opens whole") {
  const Replay replay = parse_replay("r", sample("sample.replay"));
  CHECK((replay.rules == 1 && replay.level == "./course.map" && is_hash(replay.level_hash)));
  CHECK((replay.checks.size() == 2 && replay.marks.size() == 260 * digits_a_mark));
  CHECK(replay.holds == std::vector<Replay::Hold>{{200, {}},
                                                  {5, {.left = true, .up = true, .fire = true}},
                                                  {1, {.down = true, .restart = true}},
                                                  {4, {.jump = true}},
                                                  {50, {.right = true}}});
  const Outcome outcome =
      Scratch().run(R"(cliffhop --replay "$SOURCE/tests/format1/sample.replay" --headless)");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out, Has("course: 260 ticks, finish 00:00:18"));
  CHECK(outcome.err.empty() == (sim::rules_version == 1));
}

TEST_CASE("a save reads the same however an editor left it") {
  std::string edited = "\xEF\xBB\xBF# mine\r\n";
  const std::string clean = sample("save.txt");
  for (Lines lines(clean); auto line = lines.next();) {
    std::string word(take_word(*line));
    word[0] = static_cast<char>(word[0] - 'a' + 'A');
    edited += join("  ", word, "\t", *line, " \r\n\r\n");
  }
  CHECK(!parse_save(edited).damaged_line);
  CHECK(parse_save(edited).save == parse_save(clean).save);
}

TEST_CASE("a save that is cut short anywhere is known to be damaged, and invents no time") {
  const std::string whole = sample("save.txt");
  const Save expected = parse_save(whole).save;
  for (std::size_t size = 0; size < trim(whole).size(); ++size) {
    const ReadSave read = parse_save(whole.substr(0, size));
    REQUIRE(read.damaged_line);
    for (const auto& [course, record] : read.save.records) {
      REQUIRE(record.time == expected.records.at(course).time);
    }
  }
}

TEST_CASE("a damaged save is set aside, never over an earlier one, and the player is told") {
  const Scratch scratch;
  const std::string damaged =
      join("cliffhop-save 1\nbest 1 b\nbest 1 ", some_layout(1), " 90 0 some\nend\n");
  scratch.write("save.txt", damaged);
  Game game = game_at_title(Profile(scratch.path("")));
  CHECK(menu_of(game).screen == Screen::alert);
  CHECK_THAT(menu_of(game).text.at(0), Has("save.txt:2: the save is damaged"));
  tap(game, {Button::a});
  CHECK(menu_of(game).screen == Screen::title);
  CHECK(saved_time(scratch, 1) == 90);

  const std::string zeros(500, '\0');
  scratch.write("save.txt", zeros);
  CHECK_THAT(Profile(scratch.path("")).take_warnings().at(0), Has("save.txt.damaged-2"));
  CHECK(scratch.read("save.txt.damaged") == damaged);
  CHECK(scratch.read("save.txt.damaged-2") == zeros);
}

TEST_CASE("a save from a newer version is left untouched, even if it arrives during play") {
  const Scratch scratch;
  const std::string newer = "cliffhop-save 2\nnew things\n";
  Profile running(scratch.path(""));
  scratch.write("save.txt", newer);
  Profile started(scratch.path(""));
  for (Profile* const profile : {&running, &started}) {
    set_time(*profile, 1, 5);
    CHECK_THAT(profile->take_warnings().at(0), Has("newer"));
    CHECK(profile->best_replay(some_layout(1)));
  }
  CHECK(scratch.read("save.txt") == newer);
  CHECK(scratch.output_of("ls") == "save.txt\n");
}

TEST_CASE("two running games lose none of each other's times or options") {
  const Scratch scratch;
  constexpr int times_each = 15;
  const auto play = [&](int first, const Settings& settings) {
    return in_another_process([&] {
      Profile profile(scratch.path(""));
      profile.change_settings({}, settings);
      for (int layout = first; layout < first + times_each; ++layout) {
        set_time(profile, layout, 100 + layout);
      }
    });
  };
  for (const pid_t child : {play(0, {.ghost = false}), play(times_each, {.music_volume = 0})}) {
    waitpid(child, nullptr, 0);
  }
  for (int layout = 0; layout < 2 * times_each; ++layout) {
    CHECK(saved_time(scratch, layout) == 100 + layout);
  }
  CHECK(Profile(scratch.path("")).settings() == Settings{.ghost = false, .music_volume = 0});
}

TEST_CASE("a kill at any moment leaves the last save or a later one, and no litter") {
  const Scratch scratch;
  std::mt19937 random(5);
  for (int round = 0; round < 25; ++round) {
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    const pid_t child = in_another_process([&] {
      Profile profile(scratch.path(""));
      for (sim::Ticks time = 100000; time > 0; --time) {
        set_time(profile, round, time);
        std::ignore = write(ends[1], "", 1);
      }
    });
    close(ends[1]);
    char saved = 0;
    CHECK(read(ends[0], &saved, 1) == 1);
    usleep(static_cast<useconds_t>(random() % 3000));
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    sim::Ticks promised = 100000;
    while (read(ends[0], &saved, 1) == 1) {
      --promised;
    }
    close(ends[0]);
    CHECK(saved_time(scratch, round) <= promised);
    CHECK(saved_time(scratch, round) >= promised - 1);
    CHECK(saved_time(scratch, 0) > 0);
  }
  CHECK(scratch.output_of("find . -name '*.tmp'").empty());
}

TEST_CASE("R3: a failed write leaves the old save, is told once, and is made up for later") {
  const Scratch scratch;
  Profile profile(scratch.path(""));
  set_time(profile, 1, 90);
  const std::string before = scratch.read("save.txt");
  {
    const FullDisk full(100);
    set_time(profile, 1, 80);
    profile.change_settings({}, {.ghost = false});
  }
  CHECK(scratch.read("save.txt") == before);
  CHECK(profile.take_warnings().size() == 1);
  set_time(profile, 2, 70);
  CHECK(saved_time(scratch, 1) == 80);
  CHECK(!Profile(scratch.path("")).settings().ghost);
  CHECK(scratch.output_of("ls replays | wc -l") == "3\n");

  const std::string damaged = before + "oops";
  scratch.write("save.txt", damaged);
  {
    const FullDisk full(100);
    Profile cramped(scratch.path(""));
    set_time(cramped, 3, 60);
  }
  CHECK(scratch.read("save.txt") == damaged);
}

TEST_CASE("R3: the real program on a full disk keeps the previous save, and says so") {
  const Scratch scratch;
  if (scratch.run("bwrap --dev-bind / / --size 8192 --tmpfs \"$PWD\" true").status != 0) {
    SKIP("needs bubblewrap, and user namespaces");
  }
  // The player falls through the start and the finish, with no key pressed.
  std::string chute;
  for (const int tile : {0, 0, 0, 0, 0, 0, 0, 0, 78, 110, 0, 1}) {
    chute += join("0 0 ", tile, " 0\n");
  }
  scratch.write("chute.map", chute);
  scratch.write("inside", R"(
    cp "$SOURCE/tests/format1/save.txt" profile/cliffhop; cat /dev/zero >profile/cliffhop/big || :
    SDL_VIDEODRIVER=dummy cliffhop --verbose chute.map 2>log & game=$!
    for try in $(seq 1500); do grep -qs 'menu About your save' log && break; sleep 0.02; done
    kill $game; wait $game; rm profile/cliffhop/big; ls profile/cliffhop; cat profile/cliffhop/*)");
  CHECK(scratch.output_of(R"(mkdir -p profile/cliffhop
          bwrap --dev-bind / / --size 8192 --tmpfs "$PWD/profile/cliffhop" sh -e inside)") ==
        "save.txt\n" + sample("save.txt"));
  CHECK_THAT(scratch.read("log"), Has("No space left") && Has("menu About your save"));
}

}  // namespace
}  // namespace cliffhop::app
