#include "sim/terrain.hpp"

namespace cliffhop::sim {
namespace {

// The rows or columns that a stretch covers.
struct Span {
  int first;
  int last;
  Span(double from, double to) : first(tile_of(from)), last(-tile_of(-to) - 1) {}

  template <class Test>
  bool any(Test test) const {
    for (int index = first; index <= last; ++index) {
      if (test(index)) {
        return true;
      }
    }
    return false;
  }
};

// The top of a ladder carries whoever is not climbing it.
bool is_floor(const Terrain& terrain, Span columns, int row, Footing footing) {
  return columns.any([&](int column) {
    const Cell here = terrain.around(column, row);
    return here == Cell::solid || (here == Cell::one_way && footing != Footing::flies) ||
           (here == Cell::ladder && footing == Footing::walks &&
            terrain.around(column, row - 1) != Cell::ladder);
  });
}

// Moves one coordinate, and stops flush at the first row or column entered that `is_wall`.
template <class Test>
void sweep(double& position, double& speed, double extent, Test is_wall) {
  const Span from(position - extent, position + extent);
  position += speed;
  const Span to(position - extent, position + extent);
  for (int tile = from.last + 1; tile <= to.last; ++tile) {
    if (is_wall(tile)) {
      position = tile * tile_size - extent;
      speed = 0;
      return;
    }
  }
  for (int tile = from.first - 1; tile >= to.first; --tile) {
    if (is_wall(tile)) {
      position = (tile + 1) * tile_size + extent;
      speed = 0;
      return;
    }
  }
}

}  // namespace

Cell Terrain::at(int column, int row) const {
  const std::size_t index =
      world.index(std::clamp(column, 0, world.width - 1), std::clamp(row, 0, world.height - 1));
  const Cell cell = world.cells[index];
  return cell != Cell::air && std::ranges::binary_search(cleared_, index) ? Cell::air : cell;
}

Cell Terrain::around(int column, int row) const {
  const Cell found = at(column, row);
  return row >= world.height || (row < 0 && found != Cell::solid) ? Cell::air : found;
}

bool Terrain::touches(const Box& box, Cell wanted) const {
  const Span columns(box.left(), box.right());
  return Span(box.top(), box.bottom()).any([&](int row) {
    return columns.any([&](int column) { return around(column, row) == wanted; });
  });
}

bool Terrain::is_grounded(const Box& box) const {
  const int row = tile_of(box.bottom());
  return box.bottom() == row * tile_size &&
         is_floor(*this, Span(box.left(), box.right()), row, Footing::walks);
}

bool Terrain::is_clear_between(Vec from, Vec to) const {
  if (to.x < from.x) {
    std::swap(from, to);
  }
  const int last = tile_of(to.x);
  double enters = from.y;
  for (int column = tile_of(from.x); column <= last; ++column) {
    const double run = (column + 1) * tile_size - from.x;
    const double leaves = column == last ? to.y : from.y + (to.y - from.y) * run / (to.x - from.x);
    for (int row = tile_of(std::min(enters, leaves)); row <= tile_of(std::max(enters, leaves));
         ++row) {
      if (around(column, row) == Cell::solid) {
        return false;
      }
    }
    enters = leaves;
  }
  return true;
}

Vec Terrain::slide(Box& box, Vec velocity, Footing footing) const {
  const Span rows(box.top(), box.bottom());
  sweep(box.centre.x, velocity.x, box.half.x, [&](int column) {
    return column < 0 || column >= world.width ||
           rows.any([&](int row) { return around(column, row) == Cell::solid; });
  });
  const Span columns(box.left(), box.right());
  const Footing stopped_by = velocity.y > 0 ? footing : Footing::flies;
  sweep(box.centre.y, velocity.y, box.half.y,
        [&](int row) { return is_floor(*this, columns, row, stopped_by); });
  return velocity;
}

}  // namespace cliffhop::sim
