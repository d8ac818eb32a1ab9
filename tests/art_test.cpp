// The game's own art, and how levels are dressed in it.
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <ranges>
#include <set>

#include "app/library.hpp"
#include "level/theme_sheet.hpp"
#include "sdl/images.hpp"
#include "sdl/poster.hpp"
#include "support.hpp"

namespace cliffhop::test {
namespace {

TEST_CASE("the images in data/ are what their sources draw") {
  const Scratch scratch;
  scratch.need("make_art");
  const std::string made = scratch.output_of(
      R"(mkdir art skins levels; make_art "$SOURCE/tools/art" .; find . -name '*.png' | cut -c3-)");
  const Assets assets;
  std::set<std::string> names;
  for (Lines lines(made); const auto name = lines.next();) {
    const std::string& path = *names.emplace(*name).first;
    INFO(path << " differs. Build the target art.");
    const sdl::Surface fresh = sdl::decode(level::load_image(DiskFiles(), scratch.path(path)));
    const sdl::Surface kept = sdl::decode(level::load_image(assets, path));
    CHECK(std::ranges::equal(sdl::pixels_of(*fresh), sdl::pixels_of(*kept)));
  }
  for (const auto& [name, size] : assets.sizes()) {
    INFO(name);
    CHECK((extension_of(name) != ".png" || names.contains(name)));
  }
}

TEST_CASE("ground has 47 shapes, and each cell gets the one that its neighbours call for") {
  using namespace level::sheet;
  CHECK(std::ranges::to<std::set>(shapes).size() == 47);
  const Scratch scratch;
  const level::Art art =
      app::open_level(Assets(), scratch.write("a.map", "0 0 0 0\n0 7 0 0\n0 9 200 0\n0 0 0 0\n"))
          .level.art;
  const auto& layer = std::get<level::TileLayer>(art.layers.at(0).content);
  const auto tile = [&](int x, int y) {
    return static_cast<int>(layer.cells[layer.index(x, y)].index());
  };
  CHECK(tile(1, 1) == ground(south, 1, 1));
  CHECK(tile(1, 2) == ground(north | east, 1, 2));
  CHECK(tile(2, 2) == ground(west, 2, 2));
  CHECK(tile(1, 2) != ground(north | east | north_east, 1, 2));
}

TEST_CASE("in every theme ground has no gaps within, and an outline only against the air") {
  const std::string_view theme = GENERATE(from_range(level::theme_names));
  INFO(theme);
  const Scratch scratch;
  std::string map = join("# theme ", theme, "\n0 0 0 0 0 0 0 0\n");
  for (int row = 0; row < 4; ++row) {
    map += "0 1 1 1 1 1 1 0\n";
  }
  const level::Art art = app::open_level(Assets(), scratch.write("a.map", map + "0\n")).level.art;
  const sdl::Surface poster = sdl::draw_poster(art, "a.map");
  const auto at = [&](int x, int y) { return sdl::pixels_of(*poster).data()[y * poster->w + x]; };
  const Uint32 outline = at(16, 48);
  int holes = 0;
  for (int y = 18; y < 78; ++y) {
    for (int x = 18; x < 110; ++x) {
      holes += at(x, y) >> 24U != 255 ? 1 : 0;
    }
  }
  CHECK(holes == 0);
  int joints_outlined = 0;
  for (int x = 20; x < 108; ++x) {
    CHECK(at(x, 79) == outline);
    joints_outlined += at(x, 31) == outline || at(x, 64) == outline ? 1 : 0;
  }
  CHECK(joints_outlined == 0);
}

TEST_CASE("each format names its theme, however the file was saved") {
  const Scratch scratch;
  const auto open = [&](const std::string& path) { return app::open_level(Assets(), path); };
  const std::string rows = "0 0\n0 0\n1 1\n";
  for (const char* const head :
       {"# theme cave\n", "\xEF\xBB\xBF#Theme: CAVE\r\n\r\n", "// theme\tcave\r",
        "My map\n# theme cave,,\n", "\"# theme cave\";;\n", "# theme = cave\n"}) {
    INFO(head);
    const app::OpenLevel opened = open(scratch.write("a.map", head + rows));
    CHECK(opened.level.art.theme == level::Theme::cave);
    CHECK(opened.warnings.empty());
  }
  CHECK(open(scratch.write("a.map", rows + "# theme cave\n")).level.art.theme ==
        level::Theme::cave);
  CHECK(open(scratch.write("a.map", "# theme song by me\n" + rows)).warnings.empty());
  CHECK(open(scratch.write("a.map", "Theme Park\n" + rows)).warnings.empty());
  CHECK_THAT(open(scratch.write("a.map", "\n# theme lava\n" + rows)).warnings.at(0),
             Has("a.map:2: \"lava\" is not a theme") && Has("meadow, dusk"));

  scratch.write("t/map.txt", "  \n##\n");
  scratch.write("t/metadata.txt", "start 0 0\nTHEME Space // far out\n");
  CHECK(open(scratch.path("t")).level.art.theme == level::Theme::space);

  scratch.write("markers.png", Assets().read("levels/markers.png"));
  const level::Art tiled = open(scratch.write("a.tmx", R"(
    <map width="1" height="2" tilewidth="16" tileheight="16">
      <properties><property name="Theme" value="ruins"/></properties>
      <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="markers.png"/></tileset>
      <layer name="collisions"><data encoding="csv">0,1</data></layer>
    </map>)"))
                               .level.art;
  REQUIRE(tiled.layers.size() == 1);
  const level::TileRef ground = std::get<level::TileLayer>(tiled.layers[0].content).cells.at(1);
  CHECK(tiled.images.at(tiled.tiles.at(ground.index()).image).path == "art/ruins.png");
}

}  // namespace
}  // namespace cliffhop::test
