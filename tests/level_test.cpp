// Classic maps, text folders, and what holds for every format.
#include <random>

#include "app/game.hpp"
#include "readers.hpp"
#include "support.hpp"

namespace cliffhop::test {
namespace {

using sim::Cell;
using sim::Vec;

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

// Opens a level of tests/levels/ with one of its files changed.
level::Loaded load_with(std::string_view level, std::string_view file, std::string text) {
  static const Assets assets;
  Overlay overlay;
  overlay.files[fixture(file)] = std::move(text);
  return level::load(overlay, fixture(level), assets);
}

level::Loaded classic(std::string text) { return load_with("a.map", "a.map", std::move(text)); }
level::Loaded cave(std::string metadata) {
  return load_with("cave", "cave/metadata.txt", std::move(metadata));
}

TEST_CASE("a classic map reads the same however it was saved") {
  const std::string clean = "0 0 78\n0 0 0\n4 16 5\n";
  const level::Level expected = classic(clean).level;
  CHECK(expected.world.at(2, 0) == Cell::start_line);
  for (const std::string& text : std::vector<std::string>{
           "\xEF\xBB\xBF" + clean, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"),
           replaced(clean, " ", "\t"), replaced(clean, " ", ", "), replaced(clean, "0", "-1"),
           replaced(clean, "16", "16.0"), replaced(replaced(clean, " ", ";"), "\n", ";\n;;;\n"),
           replaced(clean, "\n", "\n \n"), "Level 1\n# by me\n// draft\n" + clean,
           replaced(clean, " ", "\u00A0"), "\t\t78\n\t\t\n4\t16\t5\n",
           "\t0\t\t0\t\t78\n\t0\t\t0\t\t0\n\t4\t\t16\t5\n", "My map,,\n,,78\n,,\n4,\"16\",5"}) {
    INFO(text);
    const level::Loaded loaded = classic(text);
    CHECK(loaded.level == expected);
    CHECK(loaded.warnings.empty());
  }
}

TEST_CASE("a short row is padded, and a wrong one refused") {
  const level::Loaded loaded = classic("1 1 1\n1\n");
  CHECK(loaded.level.world.at(2, 1) == Cell::air);
  CHECK_THAT(loaded.warnings.at(0), Has("a.map:2: the row has 1 of 3"));
  CHECK_THAT(classic("1\t1\t1\n1\n").warnings.at(0), Has("a.map:2: the row has 1 of 3"));
  CHECK_THROWS_WITH(classic("0 1_6\n"), Has("a.map:1: column 2 holds \"1_6\""));
  CHECK_THROWS_WITH(classic("0 0\n\n0 300\n"), Has("a.map:3: column 2 holds \"300\""));
  CHECK_THROWS_WITH(classic("0,0\n#N/A,0\n"), Has("a.map:2: column 1"));
  CHECK_THROWS_WITH(classic("0 1.5\n"), Has("a.map:1: column 2"));
  CHECK_THROWS_WITH(classic("x 0 0\n0 0 0\n"), Has("a.map:1: column 1"));
  CHECK_THROWS_WITH(classic("0 0\nthe end\n"), Has("a.map:2"));
}

TEST_CASE("a classic map takes entities from its JSON, and enemies make it an adventure") {
  const auto yard = [](std::string json) {
    return load_with("classic/yard.map", "classic/yard.json", std::move(json));
  };
  const level::Loaded quiet = yard(R"([{"Type": "Player", "x": 64, "y": 64},
                                       {"type": "dragon", "x": 0, "y": 0}])");
  CHECK(quiet.level.world.rules == sim::Rules::classic);
  CHECK(quiet.level.world.start == Vec{96, 95});
  CHECK(quiet.warnings.size() == 1);
  CHECK_THAT(quiet.warnings.at(0), Has("yard.json:2: \"dragon\""));
  CHECK(yard(R"([{"type": "Foes::blue-soldier", "x": 1, "y": 2}])").level.world.rules ==
        sim::Rules::adventure);
  CHECK_THROWS_WITH(yard("[\n{\"type\": \"bat\", \"x\": 1}]"), Has(":2: this item has no \"y\""));
  CHECK_THROWS_WITH(yard("[\n\n{]"), Has("yard.json:3: the JSON is broken"));
}

TEST_CASE("art beside a classic map is used, in any letter case") {
  const Scratch scratch;
  scratch.write("Ünï/GRASS.PNG", Assets().read("icon.png"));
  scratch.write("Ünï/Player.png", Assets().read("skins/hop.png"));
  scratch.write("Ünï/A.MAP", short_course);
  const level::Level level = app::open_level(Assets(), scratch.path("Ünï\\a.map")).level;
  CHECK(level.art.cell_size == Vec{16, 16});
  CHECK(level.skin.has_value());
  scratch.write("r", "1");
  CHECK_THAT(scratch.run("cliffhop --replay r --headless --screenshot s --skin Ünï/GRASS.PNG").err,
             Has("the skin is 256 x 256"));
}

TEST_CASE("a text folder gives its cells, entities and colours") {
  const level::Loaded loaded = load_fixture("cave");
  const sim::World& world = loaded.level.world;
  CHECK(loaded.warnings.empty());
  CHECK(loaded.level.title == "The Cave");
  CHECK(world.at(16, 2) == Cell::solid);
  CHECK(world.at(9, 2) == Cell::one_way);
  CHECK(world.at(6, 4) == Cell::spikes);
  CHECK(world.at(4, 2) == Cell::air);
  CHECK(world.start == Vec{96, 228});
  REQUIRE(world.entities.size() == 10);
  CHECK(world.entities[5] == sim::Entity{sim::Button{{1056, 160}}, {{672, 224}, {32, 32}}});
  CHECK(std::get<sim::Message>(world.entities[9].kind) ==
        sim::Message{true, "Owl", "Mind the spikes, please"});
  const auto& cells = std::get<level::TileLayer>(loaded.level.art.layers.at(0).content).cells;
  CHECK(loaded.level.art.tiles[cells[world.index(9, 2)].index()].tint.blue < 255);
}

TEST_CASE("metadata reads the same however it was saved, and what is wrong is refused") {
  CHECK(cave("\xEF\xBB\xBFSTART\t1,3;\r\r// x\rBat 2; 2 // y\rEnd\rbat ?").level ==
        cave("start 1 3\nbat 2 2\n").level);
  CHECK(cave("title: A, b\nstart: 1 3\nFoes::bat: 2 2").level ==
        cave("title A, b\nstart 1 3\nbat 2 2").level);
  CHECK(cave("title,Deep,,\r\nmessage,1,1,1,Owl,\"Say \"\"hi\"\", then go\",,\r\n").level ==
        cave("title Deep\nmessage 1 1 1 Owl Say \"hi\", then go").level);
  CHECK(std::get<sim::Goal>(cave("goal 1 1 level two // x").level.world.entities.at(0).kind) ==
        sim::Goal{"./level two"});
  CHECK_THROWS_WITH(cave("End of the cave\ngoal 1 1"), Has("metadata.txt:1: \"of\" is more than"));
  CHECK_THAT(cave("start 1 3\nwyrm 1 1").warnings.at(0), Has("metadata.txt:2: \"wyrm\""));
  CHECK_THROWS_WITH(cave("\nbat 1"), Has("metadata.txt:2: bat needs a number for Y"));
  CHECK_THROWS_WITH(cave("bat 1 2 3"), Has("metadata.txt:1: \"3\" is more than bat takes"));
  CHECK_THROWS_WITH(cave("size 5 6"), Has("map.txt:1: column 24 is outside"));
  CHECK_THROWS_WITH(cave("size 99999 99999"), Has("metadata.txt:1") && Has("over the limit"));
}

TEST_CASE("a level with no start, or one in a wall, opens at the nearest place to stand") {
  const level::Loaded none = cave("");
  CHECK(none.level.world.start == Vec{96, 228});
  CHECK_THAT(none.warnings.at(0), Has("no start"));
  const level::Loaded buried = cave("start 3 4");
  CHECK(buried.level.world.start == Vec{224, 228});
  CHECK_THAT(buried.warnings.at(0), Has("in a wall"));
}

TEST_CASE("a non-breaking space is a space in every file of a text folder") {
  for (const char* const file : {"cave/map.txt", "cave/metadata.txt", "cave/colormap.txt"}) {
    const std::string text = replaced(DiskFiles().read(fixture(file)), " ", "\u00A0");
    CHECK(load_with("cave", file, text).level == load_fixture("cave").level);
  }
}

TEST_CASE("a level says why it cannot be finished") {
  CHECK_THAT(cave("start 1 3\ngoal 22 4").warnings.at(0), Has("tile 22, 4 is in a wall"));
  CHECK_THAT(cave("start 1 3\nbutton 24 3 1 1").warnings.at(0),
             Has("tile 24, 3 is in a wall or off"));
  CHECK(cave("start 1 3\ngoal 22 3.5\ngoal 5 -1").warnings.empty());
  CHECK_THAT(classic("0 0 110\n1 1 1\n").warnings.at(0), Has("no start line"));
  CHECK(classic("0 0 0\n1 1 1\n").warnings.empty());
}

TEST_CASE("a file that is no level is not taken for a damaged map") {
  CHECK_THROWS_WITH(load_fixture("tiled/parts/sheet.png"), Has("sheet.png: this is not a level"));
  CHECK_THROWS_WITH(classic(std::string("0\0", 2)), Has("UTF-8"));
  CHECK(load_with("a.dat", "a.dat", "0 0\n1 1\n").level.world.width == 2);
}

TEST_CASE("every format gives waves, messages and goals alike") {
  const auto kinds_in = [](const level::Loaded& loaded) {
    std::vector<sim::EntityKind> kinds;
    kinds.reserve(loaded.level.world.entities.size());
    for (const sim::Entity& entity : loaded.level.world.entities) {
      kinds.push_back(entity.kind);
    }
    return kinds;
  };
  const auto yard = [](std::string json) {
    return load_with("classic/yard.map", "classic/yard.json", std::move(json));
  };
  const std::vector<sim::EntityKind> expected{sim::Alien{3}, sim::Alien{},
                                              sim::Message{false, "Owl", "Hi"}, sim::Goal{"./b"}};
  CHECK(kinds_in(cave("alien 2 2 3\nalien 2 2 // 4\nmessage 1 1 0 Owl Hi\ngoal 1 1 b")) ==
        expected);
  CHECK(kinds_in(yard(
            R"([{"type": "alien", "x": 0, "y": 0, "Wave": 3}, {"type": "alien", "x": 0, "y": 0},
    {"type": "message", "x": 0, "y": 0, "readable": false, "who": "Owl", "text": "Hi"},
    {"type": "goal", "x": 0, "y": 0, "next": "./b"}])")) == expected);
  CHECK(kinds_in(load_with("a.tmx", "a.tmx", R"(
    <map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8"><objectgroup>
    <object class="Alien"><properties><property name="wave" value="3"/></properties></object>
    <object class="Alien"/></objectgroup></map>)")) ==
        std::vector(expected.begin(), expected.begin() + 2));
  CHECK_THROWS_WITH(cave("\nalien 2 2 1.5"), Has("metadata.txt:2: \"1.5\" is not a wave"));
  CHECK_THROWS_WITH(yard(R"([{"type": "alien", "x": 0, "y": 0, "wave": 1000}])"), Has("999"));
  CHECK_THAT(cave("start 1 3\nbat 90 2").warnings.at(0),
             Has("tile 90, 2 is in a wall or off the map"));
}

TEST_CASE("a goal leads to the sibling folder that it names") {
  const Scratch scratch;
  scratch.write("one/map.txt", "   \n###");
  scratch.write("one/metadata.txt", "start 0 0\ngoal 1 0 Meadow");
  scratch.write("meadow/map.txt", "     \n#####");
  const Assets assets;
  app::Game game(assets, app::Run(app::open_level(assets, scratch.path("one/map.txt"))), {}, {});
  for (int tick = 0; tick < 150; ++tick) {
    game.tick({.right = true});
  }
  game.command(app::MenuCommand::confirm);
  CHECK(game.run().world().width == 5);
}

TEST_CASE("every reader copes with mutated files") {
  std::mt19937 random(7);
  const std::array<std::string_view, 10> words{"-1", "9999999999", "nan", "\"", "<",
                                               "\n", "0",          ",",   "[[", "1e9"};
  for (const Reader& reader : readers) {
    const std::string clean = DiskFiles().read(fixture(reader.file));
    for (int round = 0; round < 60; ++round) {
      std::string text = clean;
      const std::size_t at = random() % text.size();
      const std::size_t length = random() % 4;
      text.replace(at, round % 10 == 0 ? text.size() : length, words.at(random() % words.size()));
      INFO(text);
      CHECK(copes_with(fixture(""), reader, text));
    }
  }
}

TEST_CASE("libFuzzer finds nothing in any reader", "[slow]") {
  const Scratch scratch;
  scratch.need("cmake ninja g++ clang++-22");
  if (scratch.run("ls $(clang++-22 -print-resource-dir)/lib/*/libclang_rt.fuzzer*").status != 0) {
    SKIP("needs clang's sanitizer libraries (Debian: libclang-rt-22-dev)");
  }
  scratch.output_of(R"sh(
    libstdcxx=--gcc-install-dir=$(dirname "$(g++ -print-libgcc-file-name)")
    cmake -S "$SOURCE" -B "$BUILD/fuzz" -G Ninja -DCMAKE_CXX_COMPILER=clang++-22 \
      -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
      -DCLIFFHOP_BUILD_TESTS=ON -DCatch2_DIR="$(sed -n s/^Catch2_DIR:[A-Z]*=//p "$BUILD/CMakeCache.txt")" \
      -DCMAKE_CXX_FLAGS="$libstdcxx -O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"
    ninja -C "$BUILD/fuzz" -j1 fuzz_readers)sh");
  for (const Reader& reader : readers) {
    CHECK_THAT(scratch.output_of(join("export FUZZ_FILE=", reader.file, R"(
      export FUZZ_LEVELS="$SOURCE/tests/levels/"
      rm -rf corpus; mkdir corpus; cp "$FUZZ_LEVELS$FUZZ_FILE" corpus
      "$BUILD/fuzz/fuzz_readers" corpus -seed=1 -max_total_time=8 -timeout=60 \
        -artifact_prefix="$BUILD/fuzz/" 2>&1)")),
               Has("\nDone "));
  }
}

}  // namespace
}  // namespace cliffhop::test
