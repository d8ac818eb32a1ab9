#include "art.hpp"
#include "ground.hpp"
#include "level/theme_sheet.hpp"
#include "props.hpp"

namespace art {
namespace {

namespace sheet = cliffhop::level::sheet;
using sheet::Piece;

struct Style {
  Ground ground;
  std::string_view structures;  // These name drawings in pieces.txt.
  std::string_view growth;
  std::string_view hanging;
};

Style style_of(Theme theme) {
  switch (theme) {
    case Theme::meadow:
      break;
    case Theme::dusk:
      return {{Masonry::strata,
               Cover::crust,
               {0x2b1630ff, 0x47223dff, 0x6b2f45ff, 0x94414aff, 0xbd5c4fff, 0xde8259ff, 0x4f2438ff,
                0xd9834fff, 0xf2b263ff, 0xffe096ff}},
              "timber",
              "scrub",
              "spires"};
    case Theme::cave:
      return {{Masonry::boulders,
               Cover::crust,
               {0x0d0b21ff, 0x1a1738ff, 0x2b2857ff, 0x423f7aff, 0x5c5c9eff, 0x8085c2ff, 0x0f2438ff,
                0x1f7a85ff, 0x35b5a6ff, 0x8cf0cfff}},
              "timber",
              "fungi",
              "spires"};
    case Theme::ruins:
      return {{Masonry::bricks,
               Cover::turf,
               {0x171426ff, 0x2b283dff, 0x474257ff, 0x6e6570ff, 0x998c85ff, 0xc2b59eff, 0x14333bff,
                0x2b7354ff, 0x4a9e5cff, 0x93cf73ff}},
              "timber",
              "flowers",
              "vines"};
    case Theme::base:
      return {{Masonry::panels,
               Cover::plate,
               {0x101221ff, 0x1e2438ff, 0x313b57ff, 0x465675ff, 0x5e7394ff, 0x8aa1bdff, 0x101221ff,
                0xf2b83dff, 0x8aa1bdff, 0xd1e0edff}},
              "steel",
              "clutter",
              "cables"};
    case Theme::space:
      return {{Masonry::boulders,
               Cover::crust,
               {0x171230ff, 0x2e2650ff, 0x493e73ff, 0x685c96ff, 0x8b80b5ff, 0xb0a8d4ff, 0x2e2650ff,
                0xa39ccfff, 0xcfcbebff, 0xf5f2ffff}},
              "steel",
              "moon_rocks",
              "spires"};
  }
  return {{Masonry::boulders,
           Cover::turf,
           {0x33202eff, 0x57333aff, 0x784640ff, 0x9c6147ff, 0xbf8254ff, 0xdea86eff, 0x1d4a40ff,
            0x35944fff, 0x63c74dff, 0xb0e868ff}},
          "timber",
          "flowers",
          "vines"};
}

Picture finish_line() {
  Picture tile(sheet::cell, sheet::cell);
  tile.paint({4, 0, 8, sheet::cell},
             [](int x, int y) { return (x / 4 + y / 4) % 2 == 0 ? 0xffffffe0 : 0x1f1633d0; });
  return tile;
}

// Ground, but faint enough to be seen to lie behind.
Picture back_wall(const Ground& ground) {
  Picture tile(sheet::cell, sheet::cell);
  tile.paint([&](int x, int y) {
    const bool is_joint = y % 8 == 7 || (x + y / 8 * 8) % 16 == 3;
    return mix(ground.swatches[is_joint ? 0 : 2], 0x2a2f55ff, 0.45) - 0x30;
  });
  return tile;
}

}  // namespace

Picture tileset(const Drawings& drawings, Theme theme) {
  const Style style = style_of(theme);
  const Swatches& swatches = style.ground.swatches;
  Picture picture(sheet::columns * sheet::cell, sheet::rows * sheet::cell);
  // Standing on the bottom of the cell, in the middle.
  const auto put = [&](auto tile, const Picture& part) {
    const Rect place = sheet::rect_of(static_cast<int>(tile));
    picture.put(part, place.x + (sheet::cell - std::min(part.width(), sheet::cell)) / 2,
                place.y + place.height - part.height());
  };
  for (int phase = 0; phase < 4; ++phase) {
    const int column = phase % 2;
    const int row = phase / 2;
    for (unsigned sides = 0; sides <= sheet::all_sides; ++sides) {
      if (sheet::without_hidden_corners(sides) == sides) {
        put(sheet::ground(sides, column, row), ground_tile(style.ground, sides, column, row));
      }
    }
    put(sheet::relic(column, row), ground_tile(style.ground, sheet::all_sides, column, row));
    put(sheet::relic(column, row),
        drawings.get(style.ground.masonry == Masonry::panels ? "vents" : "relics", phase,
                     swatches));
  }

  // The frames of a drawing fill the cells from `first` on.
  const auto put_all = [&](Piece first, std::string_view name) {
    for (int frame = 0; frame < drawings.frames(name); ++frame) {
      put(static_cast<int>(first) + frame, drawings.get(name, frame, swatches));
    }
  };
  put_all(Piece::ladder, style.structures);
  put_all(Piece::spikes, "spikes");
  put_all(Piece::door, "door");
  put_all(Piece::start_line, "start_line");
  put(Piece::finish_line, finish_line());
  put_all(Piece::pillar, "pillar_and_beam");
  put(Piece::wall, back_wall(style.ground));
  put_all(Piece::vine, style.hanging);
  put_all(Piece::plant, style.growth);
  put_all(Piece::lamp, style.structures == "steel" ? "lamp" : "torch");
  put(Piece::prop, props(theme, swatches));
  return picture;
}

Picture markers(const Drawings& drawings) {
  Picture picture(4 * sheet::cell, sheet::cell);
  picture.put(ground_tile(style_of(Theme::meadow).ground, sheet::all_sides, 0, 0), 0, 0);
  picture.put(drawings.get("timber", 0), sheet::cell, 0);
  picture.put(drawings.get("timber", 2), 2 * sheet::cell, 0);
  const Picture spikes = drawings.get("spikes");
  picture.put(spikes, 3 * sheet::cell, sheet::cell - spikes.height());
  return picture;
}

}  // namespace art
