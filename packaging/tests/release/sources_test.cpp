// Which files are sources, and when they are those of the commit.
#include <algorithm>
#include <catch2/generators/catch_generators.hpp>
#include <ranges>

#include "sources/source_copy.hpp"
#include "trial.hpp"

namespace ship {
namespace {

SourceTree scan(const Trial& trial, const Strings& include = {}) {
  return scan_sources(trial.project, include, {trial.dist()});
}

void add_submodule(const Trial& trial) {
  trial.add("../engine/engine.c", "int engine;\n");
  trial.add("../engine/.gitignore", "*.tmp\n");
  trial.shell("cd ../engine && git init -q && git add -A && git commit -qm engine");
  trial.shell(
      "git init -q && git -c protocol.file.allow=always submodule -q add \"$PWD/../engine\"");
  trial.commit();
}

TEST_CASE("a change that git is told to hide still makes the tree dirty") {
  const auto [script, changed] = GENERATE(table<std::string, std::string>({
      {"git update-index --skip-worktree main.c; echo >>main.c", "main.c"},
      {"git update-index --assume-unchanged main.c; echo >>main.c", "main.c"},
      {"git config core.checkStat minimal; git config core.trustCtime false; cp -p main.c ../old;"
       "tr a b <../old >main.c; touch -r ../old main.c",
       "main.c"},
      {"git config status.showUntrackedFiles no; echo >new.txt", "new.txt"},
      {"git sparse-checkout set --no-cone '/*' '!/data'", "data/level.txt"},
      {"echo >>main.c; git add main.c", "main.c"},
      {"chmod +x main.c", "main.c"},
      {"rm main.c; ln -s answer.c main.c", "main.c"},
  }));
  CAPTURE(script);
  const Trial trial;
  trial.commit();
  REQUIRE(scan(trial).is_clean());
  trial.shell(script);
  CHECK(scan(trial).changes == Strings{changed});
}

TEST_CASE("personal git settings change neither the sources nor whether they are clean") {
  const std::string script = GENERATE(
      "git config core.autocrlf true; rm main.c data/level.txt; git checkout -q .; grep -q "
      "\"$(printf '\\r')\" main.c",
      "git config core.fileMode false; chmod +x main.c",
      "echo '*.swp' >../ignore; git config core.excludesFile \"$PWD/../ignore\"; echo >data/a.swp",
      "echo notes >>.git/info/exclude; mkdir notes; echo >notes/a",
      "git config column.ui always; git config log.excludeDecoration refs/tags; git config "
      "color.ui always");
  CAPTURE(script);
  const Trial trial;
  trial.add(".gitattributes", "*.bat text eol=crlf\n");
  trial.add("start.bat", "one\r\n");
  trial.commit();
  trial.shell("git tag -a -m release v1.2.3; git tag other");
  const SourceTree expected = scan(trial);
  trial.shell(script);
  const SourceTree tree = scan(trial);
  CHECK(tree.format_revision() == tree.commit + " clean other v1.2.3");
  CHECK(tree.compute_hash() == expected.compute_hash());

  const fs::path copy = trial.scratch.path() / "copy";
  copy_sources(tree, copy, 0);
  CHECK(holds(copy / "main.c", read_file(fs::path(FIXTURES) / "tiny/main.c")));
  CHECK(holds(copy / "start.bat", "one\r\n"));
}

TEST_CASE("a submodule is compared with the commit that the project records") {
  const Trial trial;
  add_submodule(trial);
  trial.shell("git config submodule.engine.ignore all; echo >engine/ignored.tmp");
  const SourceTree tree = scan(trial);
  CHECK(tree.is_clean());
  CHECK(tree.entries.contains("engine/engine.c"));
  CHECK(tree.omitted_paths == Strings{"engine/ignored.tmp"});

  const auto [script, changed] = GENERATE(table<std::string, std::string>({
      {"echo >>engine/engine.c", "engine/engine.c"},
      {"echo >engine/new.c", "engine/new.c"},
      {"git -C engine commit -q --allow-empty -m next", "engine"},
      {"git submodule -q deinit -f engine", "engine"},
  }));
  CAPTURE(script);
  trial.shell(script);
  CHECK(std::ranges::contains(scan(trial).changes, changed));
}

TEST_CASE("git in a copy sees the commit, and cannot change the user's repository") {
  const Trial trial;
  add_submodule(trial);
  trial.shell("git tag v1.2.3");
  const std::string repository_hash = sha256_of_tree(trial.project / ".git");
  copy_sources(scan(trial), trial.scratch.path() / "copy", 0);
  CHECK(trial.shell(
            "cd ../copy; git submodule -q update --init --recursive; git diff-index --quiet HEAD;"
            "git describe --tags --dirty; git tag other") == "v1.2.3\n");
  CHECK(
      trial.shell("cd ../copy/engine; test -e .git -a -e ../.git/logs/HEAD; git log --format=%s") ==
      "engine\n");
  CHECK(sha256_of_tree(trial.project / ".git") == repository_hash);
}

TEST_CASE("a linked work tree of a shallow clone is a clean source") {
  const Trial trial;
  trial.commit();
  trial.add("main.c", "\n");
  trial.commit();
  trial.shell(
      "git clone -q --depth 1 \"file://$PWD\" ../clone; git -C ../clone worktree add -q ../linked");
  const SourceTree tree = scan_sources(trial.scratch.path() / "linked", {}, {});
  CHECK(tree.is_clean());
  copy_sources(tree, trial.scratch.path() / "copy", 0);
  CHECK(trial.shell("cd ../copy; git status --short; git rev-list HEAD") == tree.commit + "\n");
}

TEST_CASE("ignored files are sources only where include names them") {
  const Trial trial;
  trial.add(".gitignore", "*.psd\nmusic/\nforced.txt\n");
  for (const char* name : {"data/a.psd", "new/b.psd", "music/a.ogg", "music/a.wav", "forced.txt",
                           "out/CMakeCache.txt"}) {
    trial.add(name, "");
  }
  const bool has_commit = GENERATE(true, false);
  trial.shell("git init -q; git add -f forced.txt");
  if (has_commit) {
    trial.shell("git add *.* .gitignore data; git commit -qm first");
  }
  const SourceTree tree = scan(trial);
  CHECK(tree.omitted_paths == Strings{"data/a.psd", "music/", "new/b.psd"});
  CHECK(std::ranges::to<Strings>(tree.entries | std::views::keys) ==
        Strings{".gitignore", "CMakeLists.txt", "answer.c", "data/level.txt", "forced.txt",
                "main.c", "ship.toml"});

  const SourceTree included = scan(trial, {"music\\*.ogg", "./data/"});
  CHECK(included.omitted_paths == Strings{"music/a.wav", "new/b.psd"});
  CHECK(included.entries.contains("music/a.ogg"));
  CHECK(included.is_clean() == has_commit);
  CHECK_THROWS_WITH(scan(trial, {"musik"}), ContainsSubstring("\"musik\" matches no file"));
}

TEST_CASE("a project's own files in dist/ are sources, and Ship's are not") {
  const Trial trial;
  for (const char* name : {"dist/icon.png", "dist/game.zip", "dist/previous/1/game.zip"}) {
    trial.add(name, "");
  }
  trial.add("dist/.ship-files", "00  game.zip\n");
  if (GENERATE(true, false)) {
    trial.commit();
  }
  const std::string hash = scan(trial).compute_hash();
  fs::rename(trial.dist() / "game.zip", trial.dist() / "previous/1/other.zip");
  write_file(trial.dist() / ".ship-files", "00  next.zip\n");
  trial.add("dist/next.zip", "");
  const SourceTree tree = scan(trial);
  CHECK(tree.entries.contains("dist/icon.png"));
  CHECK(tree.changes.empty());
  CHECK(tree.compute_hash() == hash);
}

TEST_CASE("a file beside the repository makes a release dirty, and no other target's is kept",
          "[slow]") {
  const Trial trial;
  trial.add("../music.txt", "one");
  trial.add("more.cmake", "install(FILES ../music.txt TYPE BIN)\n");
  trial.commit();
  CHECK_THAT(trial.run("release --no-run --target linux-x64"),
             ContainsSubstring("read ../music.txt") && ContainsSubstring("dirty"));
  trial.add("../music.txt", " two");
  trial.release();
  CHECK_FALSE(fs::exists(trial.dist() / tiny_tarball));
}

TEST_CASE("a symlink out of the project is refused unless include names it") {
  const Trial trial;
  trial.add("../art/hero.png", "hero");
  trial.shell("ln -s ../../art data/art; ln -s \"$PWD/main.c\" absolute.c");
  if (GENERATE(true, false)) {
    trial.commit();
  }
  CHECK_THROWS_WITH(scan(trial), ContainsSubstring("include = [\"data/art\"]"));
  const SourceTree tree = scan(trial, {"data/art"});
  CHECK(tree.changes.empty());
  CHECK(tree.entries.at("data/art/hero.png").kind == SourceEntry::Kind::file);
  CHECK(tree.entries.at("absolute.c").content_id == "main.c");
}

TEST_CASE("a file that changes after the scan is not copied") {
  const Trial trial;
  const SourceTree tree = scan(trial);
  trial.add("data/level.txt", "one more line of a log");
  copy_sources(tree, trial.scratch.path() / "grown", 0);
  CHECK(holds(trial.scratch.path() / "grown/data/level.txt",
              read_file(fs::path(FIXTURES) / "tiny/data/level.txt")));
  write_file(trial.project / "main.c", "");
  CHECK_THROWS_WITH(copy_sources(tree, trial.scratch.path() / "copy", 0),
                    ContainsSubstring("main.c changed during the release"));
}

TEST_CASE("a file that appears in the work tree during a clean release stops it") {
  Trial trial;
  trial.environment["PROJECT"] = trial.project;
  trial.add("more.cmake", "file(TOUCH \"$ENV{PROJECT}/data/late.txt\")\n");
  trial.commit();
  CHECK_THAT(trial.release("", 1), ContainsSubstring("data/late.txt changed during the release"));
}

TEST_CASE("what a build writes among its sources makes it dirty, unless it is declared", "[slow]") {
  const Trial trial;
  trial.add("more.cmake", "file(WRITE \"${PROJECT_SOURCE_DIR}/data/made.txt\" made)\n");
  trial.commit();
  CHECK_THAT(trial.release(),
             ContainsSubstring("wrote data/made.txt") && ContainsSubstring("dirty"));
  CHECK_FALSE(fs::exists(trial.project / "data/made.txt"));

  const auto [file, text] = GENERATE(table<std::string, std::string>(
      {{".gitignore", "made.txt\n"}, {"ship.toml", "copy_source = true\n"}}));
  trial.add(file, text);
  trial.commit();
  CHECK_THAT(trial.release(), !ContainsSubstring("dirty"));
  CHECK(holds(trial.unpacked(tiny_zip) / "data/made.txt", "made"));
}

}  // namespace
}  // namespace ship
