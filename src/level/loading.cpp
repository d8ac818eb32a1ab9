#include "level/loading.hpp"

#include <cmath>

#include "sim/actors.hpp"

namespace cliffhop::level {
namespace {

constexpr std::size_t most_warnings = 20;

// To 1/256 of a unit, so that the last bit of a sine, which differs between targets, is gone.
Vec snapped(Vec vec) {
  const auto snap = [](double value) {
    return std::floor(std::clamp(value, -limits::coordinate, limits::coordinate) * 256 + 0.5) / 256;
  };
  return {snap(vec.x), snap(vec.y)};
}

// What works by touch, and lies where the player cannot touch it. One row too low is a common slip.
bool is_out_of_reach(const sim::World& world, const sim::Entity& entity) {
  const Box& box = entity.box;
  const auto is_wall = [&](Vec side) {
    const Vec corner = box.centre + (box.half - Vec{1, 1}) * side;
    return world.at(sim::tile_of(corner.x), sim::tile_of(corner.y)) == sim::Cell::solid;
  };
  const bool is_buried = std::max(box.half.x, box.half.y) <= sim::tile_size && is_wall({-1, -1}) &&
                         is_wall({1, -1}) && is_wall({-1, 1}) && is_wall({1, 1});
  const bool is_outside =
      box.right() <= 0 || box.left() >= world.size().x || box.top() > world.size().y;
  return entity.is<sim::Goal, sim::Button, sim::Teleport, sim::Trampoline>() &&
         (is_buried || is_outside);
}

}  // namespace

void check_size(const Place& place, std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1) {
    place.fail("the map is ", width, " x ", height, " tiles. Give it at least one.");
  }
  if (width > limits::side || height > limits::side || width * height > limits::cells) {
    place.fail("the map reaches ", width, " x ", height, " tiles, over the limit of ",
               limits::cells, " cells or ", limits::side, " a side. Split it into several levels.");
  }
}

void Loading::warn(std::string warning) {
  if (warnings_.size() < most_warnings) {
    warnings_.push_back(std::move(warning));
  } else if (warnings_.size() == most_warnings) {
    warnings_.emplace_back("further warnings are not shown.");
  }
}

void Loading::set_size(const Place& place, std::int64_t width, std::int64_t height, Vec cell_size) {
  check_size(place, width, height);
  const Vec pixels = cell_size * Vec{static_cast<double>(width), static_cast<double>(height)};
  if (std::max(pixels.x, pixels.y) > limits::coordinate) {
    place.fail("the map is over the limit of a billion pixels a side. Use smaller tiles.");
  }
  level.world.width = static_cast<int>(width);
  level.world.height = static_cast<int>(height);
  level.world.cells.assign(static_cast<std::size_t>(width * height), sim::Cell::air);
  level.art.cell_size = cell_size;
  level.art.bounds = {0, 0, static_cast<int>(pixels.x), static_cast<int>(pixels.y)};
}

void Loading::set_jump(const Place& place, sim::JumpReach reach) {
  if (reach.up < 0.5 || reach.up > 20 || reach.across < 2 || reach.across > 40) {
    place.fail("the jump is out of range. Make it 0.5 to 20 tiles up and 2 to 40 across.");
  }
  level.world.jump = reach;
}

std::size_t Loading::add_image(Image image) {
  pixels_.spend(Place{image.path}, std::int64_t{image.width} * image.height);
  image_bytes_.spend(Place{image.path}, std::ssize(image.png));
  level.art.images.push_back(std::move(image));
  return level.art.images.size() - 1;
}

std::size_t Loading::add_sheet(Image image, int columns, int rows) {
  if (image.width % columns != 0 || image.height % rows != 0) {
    Place{image.path}.fail(image.width, " x ", image.height, " pixels do not divide into ", columns,
                           " x ", rows, " tiles. Resize the image.");
  }
  const int width = image.width / columns;
  const int height = image.height / rows;
  const std::size_t index = add_image(std::move(image));
  const std::size_t first = level.art.tiles.size();
  for (int cell = 0; cell < columns * rows; ++cell) {
    level.art.tiles.push_back(
        {.image = index,
         .source = {cell % columns * width, cell / columns * height, width, height},
         .size = level.art.cell_size});
  }
  return first;
}

std::optional<sim::EntityKind> Loading::kind_named(const Place& place, std::string_view name) {
  auto kind = entity_named(name);
  if (!kind && warnings_.size() <= most_warnings && unknown_names_.insert(quote(name)).second) {
    warn(place.say(quote(name), " is not an entity that the game knows, so it does nothing."));
  }
  return kind;
}

void Loading::add_entity(const Place& place, sim::Entity entity, bool has_art) {
  entities_.spend(place, 1);
  if (const auto* const message = std::get_if<sim::Message>(&entity.kind)) {
    entity_text_bytes_.spend(place, std::ssize(message->who) + std::ssize(message->text));
  } else if (const auto* const goal = std::get_if<sim::Goal>(&entity.kind)) {
    entity_text_bytes_.spend(place, std::ssize(goal->next_level));
  }
  entity.box = {snapped(entity.box.centre), snapped(entity.box.half)};
  if (Vec* const target = entity.target()) {
    *target = snapped(*target);
  }
  level.world.entities.push_back(std::move(entity));
  level.art.entity_has_art.push_back(has_art);
}

Loaded Loading::finish(const std::string& path, std::optional<Vec> fallback) && {
  sim::World& world = level.world;
  const auto start = std::ranges::find_if(
      world.entities, [](const sim::Entity& entity) { return entity.is<sim::PlayerStart>(); });
  if (start != world.entities.end()) {
    const Vec wanted{start->box.centre.x, start->box.bottom() - sim::player_half(world.rules).y};
    world.start = sim::place_to_start(world, wanted);
    if ((world.start - wanted).length_squared() > 4) {
      warn(Place{path}.say("the start is in a wall or off the map; using the nearest place."));
    }
  } else if (fallback) {
    world.start = sim::place_to_start(world, *fallback);
  } else {
    world.start = sim::nearest_place_to_stand(world, {});
    warn(Place{path}.say("the level has no start; using the place nearest its top left corner."));
  }

  for (const sim::Entity& entity : world.entities) {
    if (const bool stays = sim::has_room(world, entity); !stays || is_out_of_reach(world, entity)) {
      warn(Place{path}.say("the entity at tile ", sim::tile_of(entity.box.centre.x), ", ",
                           sim::tile_of(entity.box.centre.y), " is in a wall or off the map",
                           stays ? ". Move it." : ", so it is left out."));
    }
  }

  Art& art = level.art;
  for (const Tile& tile : art.tiles) {
    const double excess =
        std::max(tile.size.x, tile.size.y) - std::min(art.cell_size.x, art.cell_size.y);
    art.overhang = std::max(
        art.overhang, std::max(excess, 0.0) + std::abs(tile.offset.x) + std::abs(tile.offset.y));
  }
  return {std::move(level), std::move(warnings_)};
}

}  // namespace cliffhop::level
