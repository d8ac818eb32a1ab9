#pragma once

#include <functional>
#include <initializer_list>

#include "picture.hpp"

// The strokes that backdrops are painted with. All of them repeat at the picture's width.
namespace art {

// Smooth noise from -1 to 1, with `bumps` rises and falls across a backdrop.
double swell(int x, int bumps, int seed);

// Whether a pixel is among the `part` of all pixels that an ordered dither picks.
bool dithered(int x, int y, double part);

// Fills the picture with bands that pass through `colours`, from the top to the bottom.
void sky(Picture& picture, std::initializer_list<Colour> colours);

void stars(Picture& picture, int count, int lowest);
void cloud(Picture& picture, int x, int base, int width, Colour light, Colour shade);

// A disc with rings of `glow` around it.
void sun(Picture& picture, Vec centre, double radius, Colour colour, Colour glow);

// Fills below the line `top(x)`, lighter along the edge and fading into `haze` lower down.
void land(Picture& picture, const std::function<double(int)>& top, Colour colour, Colour edge,
          Colour haze);

struct Slopes {
  Colour lit;
  Colour shaded;
  Colour lit_cap;
  Colour shaded_cap;
  int cap_line = 0;
};
void mountains(Picture& picture, std::initializer_list<Vec> summits, const Slopes& slopes);

// Firs that stand on the line `ground(x)`.
void firs(Picture& picture, const std::function<double(int)>& ground, int count, int height,
          Colour colour);

// A cone from `base` to `tip`, which may be above or below it.
void spire(Picture& picture, int x, int base, int tip, double width, Colour colour, Colour edge);

}  // namespace art
