#pragma once

#include "sdl/images.hpp"
#include "sdl/scene.hpp"
#include "support.hpp"

namespace cliffhop::test {

// A window's worth of pixels, and a scene that draws into it in software.
struct Screen {
  explicit Screen(int width = sdl::default_width, int height = sdl::default_height)
      : surface(sdl::blank_surface(width, height, SDL_PIXELFORMAT_RGB888)),
        renderer(SDL_CreateSoftwareRenderer(surface.get())) {}

  void draw(app::Game& game) {
    scene.draw(game, 1);
    SDL_RenderFlush(renderer.get());
  }

  Uint32 at(int x, int y) const {
    const int index = y * surface->w + x;
    return static_cast<const Uint32*>(surface->pixels)[index] & 0xffffffU;
  }

  std::vector<Uint32> cut(SDL_Rect area) const {
    std::vector<Uint32> pixels;
    for (int y = area.y; y < area.y + area.h; ++y) {
      for (int x = area.x; x < area.x + area.w; ++x) {
        pixels.push_back(at(x, y));
      }
    }
    return pixels;
  }

  Assets assets;
  sdl::Surface surface;
  sdl::Renderer renderer;
  sdl::Scene scene{*renderer, assets, ""};
};

// A classic map eleven rows high, with two of ground and steps on them, that holding right and
// jumping gets along.
inline std::string wide_map(int width) {
  std::string text;
  for (int row = 0; row < 11; ++row) {
    for (int column = 0; column < width; ++column) {
      const int top = column % 16 < 10 ? 9 : 8;
      text += row < top ? "0 " : row == top ? "16 " : "1 ";
    }
    text += "\n";
  }
  return text;
}

}  // namespace cliffhop::test
