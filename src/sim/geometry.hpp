#pragma once

namespace cliffhop::sim {

// A point or a distance. y grows downward.
struct Vec {
  double x = 0;
  double y = 0;

  bool operator==(const Vec&) const = default;
  friend constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec operator*(Vec a, double factor) { return {a.x * factor, a.y * factor}; }
  friend constexpr Vec operator*(Vec a, Vec b) { return {a.x * b.x, a.y * b.y}; }
  friend constexpr Vec operator/(Vec a, Vec b) { return {a.x / b.x, a.y / b.y}; }
  constexpr double length_squared() const { return x * x + y * y; }
};

struct Box {
  Vec centre;
  Vec half;

  static constexpr Box from_corner(Vec corner, Vec size) {
    return {corner + size * 0.5, size * 0.5};
  }

  bool operator==(const Box&) const = default;
  constexpr double left() const { return centre.x - half.x; }
  constexpr double right() const { return centre.x + half.x; }
  constexpr double top() const { return centre.y - half.y; }
  constexpr double bottom() const { return centre.y + half.y; }
  constexpr bool overlaps(const Box& other) const {
    return left() < other.right() && other.left() < right() && top() < other.bottom() &&
           other.top() < bottom();
  }
};

}  // namespace cliffhop::sim
