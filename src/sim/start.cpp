// Where the player starts.
#include <limits>
#include <span>

#include "sim/movement.hpp"

namespace cliffhop::sim {
namespace {

bool is_safe_footing(const Terrain& terrain, Vec at) {
  return is_player_grounded(terrain, at) &&
         !terrain.touches({at, player_half(terrain.world.rules)}, Cell::spikes);
}

bool is_in_hazard(const World& world, Vec at) {
  return std::ranges::any_of(world.entities, [&](const Entity& entity) {
    return entity.is<Spikes, Water, ResetZone>() &&
           entity.box.overlaps({at, player_half(world.rules)});
  });
}

// The nearest place that passes `test`, of those at the bottom of each cell.
template <class Test>
std::optional<Vec> nearest(const World& world, Vec wanted, bool needs_floor, Test test) {
  // A classic box includes its far edges, so it stands one unit clear of walls and floors.
  const double gap = world.rules == Rules::classic ? 1 : 0;
  const double height = player_half(world.rules).y + gap;
  std::optional<Vec> best;
  double best_distance = std::numeric_limits<double>::max();
  // Outward from the wanted cell, so that the first places found rule out most of the others.
  const auto outward = [](int middle, int count, auto visit) {
    middle = std::max(std::min(middle, count - 1), 0);
    for (int index = middle; index < count && visit(index); ++index) {
    }
    for (int index = middle - 1; index >= 0 && visit(index); --index) {
    }
  };
  outward(tile_of(wanted.y), world.height, [&](int row) {
    const double y = (row + 1) * tile_size - height;
    const auto below = std::span(world.cells)
                           .subspan(world.index(0, std::min(row + 1, world.height - 1)),
                                    static_cast<std::size_t>(world.width));
    const bool is_hopeless =
        needs_floor && std::ranges::all_of(below, [](Cell cell) { return cell == Cell::air; });
    outward(tile_of(wanted.x), is_hopeless ? 0 : world.width, [&](int column) {
      // Rules out most of a large map at little cost.
      const bool is_open = world.at(column, row) != Cell::solid &&
                           (!needs_floor || world.at(column, row + 1) != Cell::air);
      bool in_range = false;
      for (const double shift : {0.0, gap}) {
        const Vec at{(column + 0.5) * tile_size - shift, y};
        const double distance = (at - wanted).length_squared();
        in_range = in_range || distance < best_distance;
        if (distance < best_distance && is_open && has_room_for_player(world, at) && test(at)) {
          best = at;
          best_distance = distance;
        }
      }
      return in_range;
    });
    return (y - wanted.y) * (y - wanted.y) <= best_distance;
  });
  return best;
}

}  // namespace

Vec nearest_place_to_stand(const World& world, Vec wanted) {
  // Testing every place against every hazard would be quadratic in a level that is full of them.
  int hazard_tests_left = 1000;
  auto found = nearest(world, wanted, /*needs_floor=*/true, [&](Vec at) {
    return is_safe_footing(world, at) && (--hazard_tests_left < 0 || !is_in_hazard(world, at));
  });
  if (!found) {
    found = nearest(world, wanted, /*needs_floor=*/false, [](Vec) { return true; });
  }
  return found.value_or(world.size() * 0.5);
}

Vec place_to_start(const World& world, Vec wanted) {
  return has_room_for_player(world, wanted) ? wanted : nearest_place_to_stand(world, wanted);
}

}  // namespace cliffhop::sim
