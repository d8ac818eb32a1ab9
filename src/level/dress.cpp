#include "level/dress.hpp"

#include <array>
#include <cmath>
#include <map>
#include <ranges>
#include <utility>

#include "level/theme_sheet.hpp"

namespace cliffhop::level {
namespace {

using sheet::Piece;

// A terminal's colours, in its order, but light enough to tint with. 0 leaves the art as it is.
constexpr std::array<Colour, 10> palette{{{},
                                          {255, 130, 130},
                                          {140, 255, 140},
                                          {255, 240, 130},
                                          {130, 160, 255},
                                          {255, 140, 255},
                                          {130, 255, 255},
                                          {},
                                          {150, 150, 150},
                                          {255, 190, 110}}};

// Looks random, but a cell always gets the same.
unsigned luck_of(int x, int y) {
  unsigned mixed = static_cast<unsigned>(x) * 0x9e3779b1U + static_cast<unsigned>(y) * 0x85ebca6bU;
  mixed = (mixed ^ mixed >> 15U) * 0x2c1b3c6dU;
  return (mixed ^ mixed >> 13U) >> 4U;
}

Piece one_of(std::initializer_list<Piece> pieces, unsigned luck) {
  return std::data(pieces)[luck / 64 % pieces.size()];
}

Piece any_prop(unsigned luck) {
  return one_of({Piece::prop, Piece::other_prop, Piece::third_prop}, luck);
}

Piece piece_for(char letter, unsigned luck) {
  const auto among = [&](std::string_view set) { return set.contains(letter); };
  return among(".,'`")    ? one_of({Piece::plant, Piece::tall_plant, Piece::low_plant}, luck)
         : among("*o@%&") ? one_of({Piece::flower, Piece::other_flower}, luck)
         : among("T")     ? any_prop(luck)
         : among("!")     ? Piece::lamp
         : among("|")     ? Piece::pillar
         : among("-_=~")  ? Piece::beam
         : among(";")     ? Piece::long_vine
                          : Piece::wall;
}

class Dresser {
 public:
  Dresser(const sim::World& world, std::string_view letters)
      : world_(world), letters_(letters), uses_(world.cells.size()) {
    std::ranges::transform(world.cells, uses_.begin(), [](sim::Cell cell) {
      return cell == sim::Cell::solid ? Use::ground
             : cell == sim::Cell::air ? Use::free
                                      : Use::taken;
    });
    for (const sim::Entity& entity : world.entities) {
      make_room_for(entity);
    }
  }

  std::optional<int> tile_at(int x, int y) const {
    if (use(x, y) != Use::ground) {
      return piece_at(x, y).transform([](Piece piece) -> int { return std::to_underlying(piece); });
    }
    const auto side = [&](int right, int down, unsigned bit) {
      return use(x + right, y + down) == Use::ground ? bit : 0;
    };
    using namespace sheet;
    const unsigned sides = side(0, -1, north) | side(1, 0, east) | side(0, 1, south) |
                           side(-1, 0, west) | side(1, -1, north_east) | side(1, 1, south_east) |
                           side(-1, 1, south_west) | side(-1, -1, north_west);
    return sides == all_sides && luck_of(x, y) % 19 == 0 ? relic(x, y) : ground(sides, x, y);
  }

 private:
  enum class Use : std::uint8_t { free, taken, ground, door };

  // As in the world, the cells at the map's edges go on for ever.
  Use use(int x, int y) const {
    const int column = x < 0 ? 0 : x < world_.width ? x : world_.width - 1;
    const int row = y < 0 ? 0 : y < world_.height ? y : world_.height - 1;
    return uses_[world_.index(column, row)];
  }

  void change(Vec point, Use from, Use to) {
    const Vec size = world_.size();
    if (point.x >= 0 && point.y >= 0 && point.x < size.x && point.y < size.y) {
      Use& found = uses_[world_.index(static_cast<int>(point.x / sim::tile_size),
                                      static_cast<int>(point.y / sim::tile_size))];
      found = found == from ? to : found;
    }
  }

  // Nothing grows where it would hide a thing. Wide things are cleared only so far, to stay linear.
  void make_room_for(const sim::Entity& entity) {
    const int across = static_cast<int>(std::min(entity.box.half.x * 2 / sim::tile_size, 63.0));
    for (int step = 0; step < std::max(across, 1); ++step) {
      change({entity.box.left() + (step + 0.5) * sim::tile_size, entity.box.bottom() - 1},
             Use::free, Use::taken);
    }
    if (const auto* const button = std::get_if<sim::Button>(&entity.kind)) {
      change(button->target, Use::ground, Use::door);
    }
  }

  std::optional<Piece> piece_at(int x, int y) const {
    const std::size_t index = world_.index(x, y);
    switch (world_.cells[index]) {
      case sim::Cell::solid:
        return Piece::door;
      case sim::Cell::start_line:
        return Piece::start_line;
      case sim::Cell::finish_line:
        return Piece::finish_line;
      case sim::Cell::spikes:
        return Piece::spikes;
      case sim::Cell::ladder:
        return world_.at(x, y - 1) == sim::Cell::ladder ? Piece::ladder : Piece::ladder_top;
      case sim::Cell::one_way:
        return ledge_at(x, y);
      case sim::Cell::air:
        break;
    }
    if (!letters_.empty() && letters_[index] != ' ') {
      return piece_for(letters_[index], luck_of(x, y));
    }
    return uses_[index] == Use::free ? growth_at(x, y) : std::nullopt;
  }

  Piece ledge_at(int x, int y) const {
    const bool left = world_.at(x - 1, y) == sim::Cell::one_way;
    const bool right = world_.at(x + 1, y) == sim::Cell::one_way;
    return left ? (right ? Piece::ledge : Piece::ledge_right)
                : (right ? Piece::ledge_left : Piece::ledge_alone);
  }

  std::optional<Piece> growth_at(int x, int y) const {
    const unsigned luck = luck_of(x, y);
    if (use(x, y + 1) != Use::ground) {
      return luck % 4 == 0 && use(x, y - 1) == Use::ground
                 ? std::optional(one_of({Piece::vine, Piece::long_vine}, luck))
                 : std::nullopt;
    }
    if (x % 4 == 1 && luck % 8 < 5 && has_room_for_prop(x, y)) {
      return any_prop(luck);
    }
    return luck % 2 == 0 ? std::optional(one_of({Piece::plant, Piece::tall_plant, Piece::low_plant,
                                                 Piece::flower, Piece::other_flower, Piece::stone},
                                                luck))
                         : std::nullopt;
  }

  bool has_room_for_prop(int x, int y) const {
    for (int column = x - 1; column <= x + 1; ++column) {
      for (int up = -1; up < sheet::prop_cells; ++up) {
        if (use(column, y - up) != (up < 0 ? Use::ground : Use::free)) {
          return false;
        }
      }
    }
    return true;
  }

  const sim::World& world_;
  std::string_view letters_;
  std::vector<Use> uses_;
};

// Returns the index of the first tile.
std::size_t add_theme_sheet(Loading& loading) {
  Art& art = loading.level.art;
  const std::size_t first = loading.add_sheet(
      load_image(loading.game_data, join("art/", name_of_theme(art.theme), ".png")), sheet::columns,
      sheet::rows);
  const auto number = [&](Piece piece) {
    return static_cast<std::uint32_t>(first + static_cast<std::size_t>(piece));
  };
  for (const Piece piece : {Piece::prop, Piece::other_prop, Piece::third_prop}) {
    Tile& prop = art.tiles[number(piece)];
    prop.source = sheet::rect_of(static_cast<int>(piece));
    prop.size = art.cell_size * sheet::prop_cells;
    prop.offset.x = -art.cell_size.x;
  }
  art.tiles[number(Piece::lamp)].frames = {{number(Piece::lamp), 160},
                                           {number(Piece::lamp_flicker), 320}};
  return first;
}

}  // namespace

void choose_theme(Loading& loading, const Place& place, std::string_view name) {
  const auto* const found = std::ranges::find(theme_names, lower(trim(name)));
  if (found == theme_names.end()) {
    const auto known = theme_names | std::views::join_with(std::string_view(", ")) |
                       std::ranges::to<std::string>();
    loading.warn(place.say(quote(name), " is not a theme. Use one of ", known, "."));
  } else {
    loading.level.art.theme = static_cast<Theme>(found - theme_names.begin());
  }
}

void dress(Loading& loading, std::string_view letters, std::string_view colours) {
  const sim::World& world = loading.level.world;
  const std::size_t first = add_theme_sheet(loading);
  std::vector<Tile>& tiles = loading.level.art.tiles;

  std::map<std::pair<std::size_t, char>, std::size_t> tinted;
  const auto with_colour = [&](std::size_t tile, char digit) {
    const auto [entry, is_new] = tinted.try_emplace({tile, digit}, tiles.size());
    if (is_new) {
      tiles.push_back(tiles[tile]);
      tiles.back().tint = palette.at(static_cast<std::size_t>(digit - '0'));
      tiles.back().frames.clear();
    }
    return entry->second;
  };

  const Dresser dresser(world, letters);
  TileLayer layer{{0, 0, world.width, world.height}, std::vector<TileRef>(world.cells.size())};
  for (int y = 0; y < world.height; ++y) {
    for (int x = 0; x < world.width; ++x) {
      if (const auto number = dresser.tile_at(x, y)) {
        const std::size_t cell = world.index(x, y);
        const std::size_t tile = first + static_cast<std::size_t>(*number);
        const bool is_plain = colours.empty() || colours[cell] == ' ';
        layer.cells[cell] = TileRef::to(is_plain ? tile : with_colour(tile, colours[cell]));
      }
    }
  }
  loading.level.art.layers.push_back({std::move(layer)});
}

}  // namespace cliffhop::level
