#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "level/theme.hpp"
#include "sim/geometry.hpp"

// How a level looks. Lengths here are in the art's own pixels, from the corner of cell (0, 0).
namespace cliffhop::level {

using sim::Box;
using sim::Vec;

struct Colour {
  std::uint8_t red = 255;
  std::uint8_t green = 255;
  std::uint8_t blue = 255;
  std::uint8_t alpha = 255;

  bool operator==(const Colour&) const = default;
  friend Colour operator*(Colour a, Colour b) {
    const auto times = [](int x, int y) { return static_cast<std::uint8_t>((x * y + 127) / 255); };
    return {times(a.red, b.red), times(a.green, b.green), times(a.blue, b.blue),
            times(a.alpha, b.alpha)};
  }
};

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  bool operator==(const Rect&) const = default;
  Vec size() const { return {1.0 * width, 1.0 * height}; }
};

// A PNG file, still encoded.
struct Image {
  std::string path;
  std::string png;
  int width = 0;
  int height = 0;
  std::optional<Colour> transparent;

  bool operator==(const Image& other) const {
    return png == other.png && transparent == other.transparent;
  }
};

struct Frame {
  std::uint32_t tile = 0;
  std::int64_t ends_at_ms = 0;
  bool operator==(const Frame&) const = default;
};

struct Tile {
  std::size_t image = 0;
  Rect source;
  Vec size;
  Vec offset;
  Colour tint;
  std::vector<Frame> frames;
  bool operator==(const Tile&) const = default;
};

// One of Art::tiles or none, and how it is flipped. Four bytes, since a layer has millions.
struct TileRef {
  static constexpr std::uint32_t flip_x = 1U << 31U;
  static constexpr std::uint32_t flip_y = 1U << 30U;
  static constexpr std::uint32_t flip_diagonal = 1U << 29U;
  static constexpr std::uint32_t flips = flip_x | flip_y | flip_diagonal;
  static constexpr std::uint32_t number_mask = (1U << 28U) - 1;

  std::uint32_t bits = 0;

  static TileRef to(std::size_t index) { return {static_cast<std::uint32_t>(index + 1)}; }
  bool operator==(const TileRef&) const = default;
  bool empty() const { return (bits & number_mask) == 0; }
  std::uint32_t index() const { return (bits & number_mask) - 1; }
  bool has(std::uint32_t flag) const { return (bits & flag) != 0; }
};

struct TileLayer {
  Rect area;  // in cells
  std::vector<TileRef> cells;

  bool operator==(const TileLayer&) const = default;
  std::size_t index(int column, int row) const {
    const int cell = (row - area.y) * area.width + column - area.x;
    return static_cast<std::size_t>(cell);
  }
};

// A tile that stands free of the grid, turned clockwise about its centre.
struct Sprite {
  TileRef tile;
  Box box;
  double degrees = 0;
  bool is_player = false;               // Only marks the start, so it is left out during play.
  std::optional<std::uint32_t> entity;  // In play, the sprite follows this one's actor.
  bool operator==(const Sprite&) const = default;
};
using SpriteLayer = std::vector<Sprite>;

struct ImageLayer {
  std::size_t image = 0;
  bool repeat_x = false;
  bool repeat_y = false;
  bool operator==(const ImageLayer&) const = default;
};

struct LayerStyle {
  Vec offset;
  Vec parallax{1, 1};
  Colour tint;
  double opacity = 1;
  bool operator==(const LayerStyle&) const = default;
};

struct Layer {
  std::variant<TileLayer, SpriteLayer, ImageLayer> content;
  LayerStyle style;
  bool operator==(const Layer&) const = default;
};

struct Art {
  Vec cell_size;
  Rect bounds;
  Theme theme = Theme::meadow;
  std::optional<Colour> background;  // In place of the theme's backdrop.
  Vec parallax_origin;
  bool draws_leftward = false;
  bool draws_upward = false;
  double overhang = 0;  // How far any tile reaches out of its cell.
  std::vector<Image> images;
  std::vector<Tile> tiles;
  std::vector<Layer> layers;         // back to front
  std::vector<bool> entity_has_art;  // For each of the world's entities: is it among the sprites?
  bool operator==(const Art&) const = default;
};

}  // namespace cliffhop::level
