// Tiled maps, compared where possible with what Tiled itself makes of them.
#include <chrono>
#include <pugixml.hpp>

#include "app/run.hpp"
#include "level/stamps.hpp"
#include "sdl/images.hpp"
#include "sdl/poster.hpp"
#include "support.hpp"

namespace cliffhop::test {
namespace {

using sim::Cell;
using sim::Vec;

level::Level load(const std::string& path) {
  static const Assets assets;
  return level::load(DiskFiles(), path, assets).level;
}

// A map whose first line is the <map>, its second the tileset, and its third `body`.
std::string tmx(std::string_view body, int side = 2) {
  return join(R"(<map orientation="orthogonal" tilewidth="8" tileheight="8" width=")", side,
              R"(" height=")", side, "\">\n<tileset firstgid=\"1\" source=\"",
              fixture("tiled/parts/sheet.tsx"), "\"/>\n", body, "</map>");
}

std::string layer(std::string_view attributes, std::string_view data, int side = 2) {
  return join(R"(<layer name="collisions" width=")", side, "\" height=\"", side, "\"><data ",
              attributes, ">", data, "</data></layer>");
}

std::vector<level::Stamp> stamps_of(const level::Art& art, const level::View& view) {
  std::vector<level::Stamp> stamps;
  level::for_each_stamp(art, view, [&](const level::Stamp& stamp) { stamps.push_back(stamp); });
  return stamps;
}

// The share of pixels within 2/255 of the other's, with colours weighted by their alpha.
double share_alike(SDL_Surface& ours, SDL_Surface& theirs) {
  const auto a = sdl::pixels_of(ours);
  const auto b = sdl::pixels_of(theirs);
  const auto weighted = [](Uint32 pixel, unsigned shift) {
    return static_cast<int>((pixel >> shift & 255U) * (shift == 24 ? 255 : pixel >> 24U) / 255);
  };
  double alike = 0;
  for (std::size_t at = 0; at < a.size(); ++at) {
    alike += std::ranges::all_of(std::array{0U, 8U, 16U, 24U}, [&](unsigned shift) {
      return std::abs(weighted(a[at], shift) - weighted(b[at], shift)) <= 2;
    });
  }
  return alike / static_cast<double>(a.size());
}

// tmxrasterizer 1.8 skips templates and outlines shapes, so it is given a copy with neither.
void check_against_tiled(const Scratch& scratch, const std::string& map) {
  INFO(map);
  const std::string copy = scratch.path("copy.tmx");
  setenv("MAP", map.c_str(), 1);
  // Detaching also loses an image layer's repeats.
  const bool has_templates = DiskFiles().read(map).contains("template=");
  scratch.output_of(join("tiled ", has_templates ? "--detach-templates" : "",
                         R"( --export-map tmx "$MAP" copy.tmx)"));
  pugi::xml_document document;
  REQUIRE(document.load_file(copy.c_str()));
  for (const pugi::xpath_node& shape : document.select_nodes("//object[not(@gid)]")) {
    shape.parent().remove_child(shape.node());
  }
  REQUIRE(document.save_file(copy.c_str()));
  scratch.output_of("tmxrasterizer --no-smoothing copy.tmx theirs.png");

  const sdl::Surface ours = sdl::draw_poster(load(map).art, map);
  const sdl::Surface theirs =
      sdl::decode(level::load_image(DiskFiles(), scratch.path("theirs.png")));
  REQUIRE(ours->w == theirs->w);
  REQUIRE(ours->h == theirs->h);
  CHECK(share_alike(*ours, *theirs) >= 0.99);
}

void check_conversions(const Scratch& scratch, const std::string& map) {
  INFO(map);
  setenv("MAP", map.c_str(), 1);
  scratch.output_of(R"(tiled --export-map json "$MAP" m.tmj; tiled --export-map tmx m.tmj m.tmx)");
  level::Level original = load(map);
  original.title = load(scratch.path("m.tmj")).title;
  CHECK(load(scratch.path("m.tmj")) == original);
  if (!map.ends_with("images.tmx")) {  // Tiled 1.8 writes repeats to JSON, but does not read them.
    CHECK(load(scratch.path("m.tmx")) == original);
  }
}

TEST_CASE("our fixtures look as in Tiled, and are equal in both syntaxes", "[slow]") {
  const Scratch scratch;
  scratch.need("tiled tmxrasterizer");
  for (const char* const name :
       {"alignment", "animation", "everything", "flips", "groups", "images", "infinite",
        "left-down", "left-up", "margins", "objects", "right-down", "right-up", "templates"}) {
    check_against_tiled(scratch, fixture(join("tiled/", name, ".tmx")));
    check_conversions(scratch, fixture(join("tiled/", name, ".tmx")));
  }
}

TEST_CASE("other people's maps look as in Tiled, and are equal in both syntaxes", "[slow]") {
  const Scratch scratch;
  scratch.need("tiled tmxrasterizer");
  check_against_tiled(scratch, shared_level("astro/level0.tmj"));
  for (const char* const name :
       {"orthogonal-outside.tmx", "perspective_walls.tmx", "sticker-knight/sandbox.tmx"}) {
    check_against_tiled(scratch, shared_level(join("tiled/", name)));
    check_conversions(scratch, shared_level(join("tiled/", name)));
  }
  check_conversions(scratch, shared_level("tiled/forest/forest.tmx"));
}

TEST_CASE("Astro's level can be walked and climbed, and its reset zone sends the player back") {
  const Assets assets;
  app::Run run(app::open_level(assets, shared_level("astro/level0.tmj")),
               app::parse_replay("r", "45 right\n60 up\n120 left"));
  CHECK(run.source().warnings.empty());
  const Vec start = run.world().start;
  while (run.state().tick < 105) {
    run.tick({});
  }
  CHECK(run.state().player.position.y + 28 == 17 * sim::tile_size);
  Vec before;
  do {
    before = run.state().player.position;
  } while (!run.tick({}).has(sim::Effect::sent_back));
  CHECK((before.x < 16 * sim::tile_size && before.y < 25 * sim::tile_size));
  CHECK(run.state().player.position == start);
}

TEST_CASE("layers and objects get their meaning, alike in both syntaxes") {
  const level::Loaded loaded = load_fixture("tiled/everything.tmx");
  const sim::World& world = loaded.level.world;
  CHECK(loaded.level == load_fixture("tiled/everything.tmj").level);
  CHECK(world.jump.up == 2.5);
  CHECK(world.at(0, 2) == Cell::solid);
  CHECK(world.at(1, 1) == Cell::ladder);
  CHECK(world.at(3, 0) == Cell::one_way);
  CHECK(world.entities ==
        std::vector<sim::Entity>{{sim::PlayerStart{}, {{32, 96}, {32, 32}}},
                                 {sim::Button{{192, 146}}, {{96, 32}, {32, 32}}},
                                 {sim::ResetZone{}, {{192, 146}, {64, 18}}},
                                 {sim::Message{true, "", "two\nlines"}, {{176, 32}, {16, 32}}}});
  CHECK_THAT(loaded.warnings.at(0), Has("everything.tmx:31: \"Dragon\""));
  CHECK(std::get<level::SpriteLayer>(loaded.level.art.layers.back().content).size() == 1);
}

TEST_CASE("templates and tiles hand down class and properties, and negative chunks move") {
  const sim::World doors = load_fixture("tiled/templates.tmx").level.world;
  CHECK(doors.entities.at(1) == sim::Entity{sim::Goal{"flips.tmx"}, {{160, 128}, {32, 64}}});
  CHECK(doors.entities.at(2).is<sim::Bat>());
  const sim::World infinite = load_fixture("tiled/infinite.tmx").level.world;
  CHECK(infinite.at(14, 14) == Cell::solid);
  CHECK(infinite.start == Vec{14.5 * 64, 14 * 64 - 28});
}

TEST_CASE("tiles animate, layers have parallax, and only what is in view is drawn") {
  const level::Art animated = load_fixture("tiled/animation.tmx").level.art;
  const auto source_at = [&](int ms) { return stamps_of(animated, {{{4, 4}, {4, 4}}, ms}); };
  REQUIRE(source_at(0).size() == 1);
  CHECK(source_at(99)[0].source == level::Rect{16, 0, 8, 8});
  CHECK(source_at(100)[0].source == level::Rect{8, 8, 8, 8});
  CHECK(source_at(150)[0].source == level::Rect{16, 0, 8, 8});

  level::Art art = load_fixture("tiled/groups.tmx").level.art;
  art.layers = {art.layers.at(1)};
  CHECK(stamps_of(art, {{{40, 0}, {99, 99}}}).at(0).box.centre == Vec{4 - 4 + 30, 4 + 4});
}

TEST_CASE("what is newer than Tiled 1.8: sub-rectangles, class, and tiles drawn at grid size") {
  const Scratch scratch;
  scratch.write("Art/Sheet.PNG", DiskFiles().read(fixture("tiled/parts/sheet.png")));
  scratch.write("a.TMJ", R"({"width": 1, "height": 1, "tilewidth": 4, "tileheight": 4,
    "tilesets": [{"firstgid": 1, "tilerendersize": "grid", "fillmode": "preserve-aspect-fit",
      "tiles": [{"id": 3, "image": "art\\sheet.png", "x": 8, "y": 2, "width": 8, "height": 4}]}],
    "layers": [{"type": "tilelayer", "data": [4]},
      {"type": "objectgroup", "objects": [{"class": "Water", "x": 0, "y": 0}]}]})");
  const level::Level level = load(scratch.path("a.TMJ"));
  CHECK(level.world.entities.at(0).is<sim::Water>());
  const level::Stamp stamp = stamps_of(level.art, {{{}, {9, 9}}}).at(0);
  CHECK(stamp.source == level::Rect{8, 2, 8, 4});
  CHECK(stamp.box == sim::Box{{2, 2}, {2, 1}});
  scratch.output_of("cliffhop --render out.png a.TMJ");
  const sdl::Surface poster = sdl::decode(level::load_image(DiskFiles(), scratch.path("out.png")));
  CHECK(sdl::pixels_of(*poster)[0] == 0);
  CHECK(sdl::pixels_of(*poster)[4] == 0xff402000);  // The sheet's pixel (8, 2).
}

TEST_CASE("every encoding gives the same level") {
  const Scratch scratch;
  const auto with = [&](std::string_view attributes, std::string_view data) {
    return load(scratch.write("a.tmx", tmx(layer(attributes, data))));
  };
  const level::Level csv = with("encoding='csv'", "1,0,\r\n0,2147483650");
  CHECK(std::ranges::count(csv.world.cells, Cell::solid) == 2);
  CHECK(with("", R"(<tile gid="1"/><tile/><tile gid='0'/><tile gid="2147483650" />)") == csv);
  for (
      const char* const data :
      {"[1, 0, 0, 2147483650]", "[1, -1, /* air */ 0, 2147483650]",
       R"("AQAAAAAAAAAAAAAAAgAAgA\u003d=", "encoding": "base64")",
       R"("KLUv\/QRYZQAAMAEAAgAAgAEAG8ACE5RqOg==", "encoding": "base64", "compression": "zstd")"}) {
    CHECK(load(scratch.write("a.tmj",
                             join(R"({"width": 2, "height": 2, "tilewidth": 8, "tileheight": 8,
      "layers": [{"name": "collisions", "data": )",
                                  data, R"(}], "tilesets": [{"firstgid": 1, "source": ")",
                                  fixture("tiled/parts/sheet.tsx"), "\"}]}"))) == csv);
  }
  CHECK(with("encoding='base64'", "\n AQAAAAAAAAAAAAAAAgAAgA==\n") == csv);
  CHECK(with("encoding='base64' compression='zlib'", "eJxjZEAAJgaGBgAAqACE") == csv);
  CHECK(with("encoding='base64' compression='gzip'", "H4sIAAAAAAACA2NkQAAmBoYGAG+RYgUQAAAA") ==
        csv);
  CHECK(with("encoding='base64' compression='zstd'", "KLUv/QRYZQAAMAEAAgAAgAEAG8ACE5RqOg==") ==
        csv);
}

TEST_CASE("a wrong Tiled map is refused with file, line and cause") {
  const Scratch scratch;
  const auto refusal = [&](const std::string& text) {
    try {
      load(scratch.write("a.tmx", text));
    } catch (const Error& error) {
      return std::string(error.what());
    }
    return std::string("opened");
  };
  scratch.write("loop.tx", "<template>\n<object template='./loop.tx'/></template>");
  std::string deep;
  for (int depth = 0; depth < 101; ++depth) {
    deep = join("<group>", deep, "</group>");
  }
  const std::string zlib = "encoding='base64' compression='zlib'";
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"<map orientation='isometric'/>", "a.tmx:1: the map's orientation is \"isometric\""},
           {"<tileset/>", "not a Tiled map"},
           {"\r\r<map <", "a.tmx:3: the XML is broken"},
           {tmx("<tileset firstgid='9' source='no.tsx'/>"), ":3: the tileset refers to \"no.tsx\""},
           {tmx(layer("encoding='csv'", "1,2,3")), ":3: the layer's size calls for 4 tiles"},
           {tmx(layer("encoding='csv'", "\n1,2,\r\n3,1_6")), "a.tmx:5: \"1_6\""},
           {tmx(layer("encoding='csv'", "1,2,3,300")), ":3: the layer uses tile 300"},
           {tmx(layer(zlib, "eJxjZEAAJgaGBgAAqACE", 1), 1), "its data has more"},
           {tmx(layer(zlib, "eJxj")), ":3: the compressed data is damaged"},
           {tmx("<objectgroup><object template='loop.tx'/></objectgroup>"),
            "loop.tx:2: the template \"./loop.tx\" includes itself"},
           {tmx("<group opacity='0,5'/>"), ":3: \"opacity\" is \"0,5\""},
           {tmx(deep), "nest deeper than the limit"},
           {std::string(300, '['), "nests deeper than the limit"},
           {tmx("", 4097), "a.tmx:1: the map reaches 4097 x 4097"}}) {
    CHECK_THAT(refusal(text), Has(message));
  }
}

bool is_release_build() {
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)
  return true;
#else
  return false;
#endif
}

std::string repeated(std::string_view part, int count) {
  std::string text;
  for (; count > 0; --count) {
    text += part;
  }
  return text;
}

TEST_CASE("past a limit a level is refused within 256 MB", "[slow]") {
#ifdef __SANITIZE_ADDRESS__
  SKIP("AddressSanitizer cannot run under a memory limit");
#endif
  const Scratch scratch;
  std::string huge_png = DiskFiles().read(fixture("tiled/parts/sheet.png"));
  scratch.write("huge.png", huge_png.replace(16, 2, "\x01\x01"));
  const std::string zeros = scratch.output_of("head -c 67108864 /dev/zero | gzip -1 | base64 -w0");
  const std::string full = layer("encoding='base64' compression='gzip'", zeros, 4096);
  const auto check = [&](const char* name, const std::string& text) {
    INFO(name);
    scratch.write(name, text);
    const Outcome outcome = scratch.run(join("ulimit -d 250000; cliffhop --check ", name));
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.err, Has("limit"));
  };
  check("rows.map", repeated("0\n", 40'000'000));
  check("cells.map", repeated(repeated("0 ", 5000) + "\n", 9000));
  check("text/map.txt", repeated(repeated("#", 9000) + "\n", 9000));
  check("layers.tmx", tmx(full + full, 4096));
  check("elements.tmx", tmx(repeated("<a b=''/>", 10'000'000)));
  check("xml.tmx", tmx(layer("", repeated("<tile/>", 13'000'000), 5000), 5000));
  check("image.tmx", tmx("<imagelayer><image source='huge.png'/></imagelayer>"));
  check("objects.tmj", join("{\"layers\": [", repeated("{},", 30'000'000), "{}]}"));
  check("numbers.tmj", join(R"({"layers": [{"data": [)", repeated("1,", 45'000'000), "1]}]}"));
  check("string.tmj", join(R"({"a": ")", repeated("xxxxxxxxx", 10'000'000), "\"}"));
  check("file.tmx", repeated("          ", 11'000'000));
}

// A benchmark, hidden from CTest: it prints times and judges none.
TEST_CASE("loading a 2,000 x 2,000 map, beside tmxrasterizer", "[.benchmark]") {
  const Scratch scratch;
  scratch.need("tiled tmxrasterizer");
  if (!is_release_build()) {
    SKIP("needs an optimised build");
  }
  const auto seconds = [&](const std::string& script) {
    const auto start = std::chrono::steady_clock::now();
    scratch.output_of(script);
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  std::string csv;
  std::string xml;
  std::string bytes;
  for (unsigned cell = 0, state = 1; cell < 2000 * 2000; ++cell) {
    const unsigned gid = ((state = state * 1664525 + 1013904223) >> 16U) % 9;
    csv += join(cell == 0 ? "" : ",", gid);
    xml += join("<tile gid=\"", gid, "\"/>\n");
    bytes += {static_cast<char>(gid), 0, 0, 0};
  }
  scratch.write("cells", bytes);
  scratch.write("xml.tmx", tmx(layer("", xml, 2000), 2000));
  scratch.write("csv.tmx", tmx(layer("encoding='csv'", csv, 2000), 2000));
  scratch.write("base64.tmx",
                tmx(layer("encoding='base64'", scratch.output_of("base64 cells"), 2000), 2000));
  std::vector<std::string> maps{"xml.tmx", "csv.tmx", "base64.tmx"};
  for (const std::string packer : {"gzip", "zstd"}) {
    scratch.need(packer);
    scratch.write(maps.emplace_back(packer + ".tmx"),
                  tmx(layer(join("encoding='base64' compression='", packer, "'"),
                            scratch.output_of(packer + " -1 <cells | base64"), 2000),
                      2000));
  }
  for (const std::string name : {"csv", "base64", "zstd"}) {
    scratch.output_of(join("tiled --export-map json ", name, ".tmx ", name, ".tmj"));
    maps.push_back(name + ".tmj");
  }
  for (const std::string& map : maps) {
    // With the only layer hidden and a tiny picture, tmxrasterizer does nothing but open the map.
    const double theirs =
        seconds(join("tmxrasterizer --hide-layer collisions --size 16 ", map, " o.png"));
    const double ours = seconds("cliffhop --check " + map);
    WARN(map << ": " << ours << " s against " << theirs << " s");
  }
}

}  // namespace
}  // namespace cliffhop::test
