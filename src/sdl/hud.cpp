#include "sdl/hud.hpp"

#include <algorithm>

#include "sdl/layout.hpp"

namespace cliffhop::sdl {
namespace {

constexpr double hud_margin = 28;
constexpr double hud_middle = default_width / 2.0;

// A panel of words that stands on `bottom`. Returns what it covers.
Box draw_box_of_words(const Interface& ui, const std::string& words, TextStyle style,
                      double bottom) {
  style.wraps = true;
  style.size *= words.size() > 240 ? 0.8 : 1;
  const Vec half = ui.measure(words, style) * 0.5 + Vec{28, style.size * 0.8};
  const Box box{{hud_middle, bottom - half.y}, half};
  ui.panel(box);
  ui.write(words, {box.left() + 28, box.centre.y}, style);
  return box;
}

// Returns its top.
double draw_speech(const Interface& ui, const app::Hud& hud, double bottom) {
  const Box box = draw_box_of_words(ui, hud.message, {.size = 22, .widest = 860}, bottom);
  const TextStyle name{.size = 18, .colour = colours::ink, .align = Align::centre, .widest = 300};
  if (const double width = ui.measure(hud.speaker, name).x; width > 0) {
    const Box tag{{box.left() + 32 + width / 2, box.top() - 4}, {width / 2 + 12, 14}};
    ui.plate({tag.centre, tag.half + Vec{art_pixel, art_pixel}}, colours::ink);
    ui.plate(tag, colours::gold);
    ui.write(hud.speaker, tag.centre, name);
  }
  return box.top() - 36;
}

}  // namespace

void draw_hud(const Interface& ui, const app::Hud& hud, Speech speech) {
  constexpr double right = default_width - hud_margin;
  for (int heart = 0; heart < hud.full_health; ++heart) {
    ui.icon({Thing::heart, heart < hud.health ? 0 : 1}, {hud_margin + 24 + 48 * heart, 44},
            art_pixel, 10);
  }
  ui.write(hud.clock, {hud_middle, 44}, {.size = 36, .align = Align::centre, .outlined = true});
  ui.write(hud.wave, {hud_margin, 88}, {.size = 22, .outlined = true});
  ui.write(hud.score, {right, 44}, {.size = 28, .align = Align::right, .outlined = true});
  ui.write(hud.best, {right, hud.score.empty() ? 44.0 : 82.0},
           {.size = 22, .colour = colours::gold, .align = Align::right, .outlined = true});
  ui.write(hud.banner, {hud_middle, 170},
           {.size = 56, .colour = colours::gold, .align = Align::centre, .outlined = true});

  double bottom = default_height - 16;
  if (!hud.message.empty() && speech == Speech::above) {
    draw_speech(ui, hud, 340);
  } else if (!hud.message.empty()) {
    bottom = draw_speech(ui, hud, bottom);
  }
  if (!hud.notice.empty()) {
    draw_box_of_words(ui, hud.notice, {.size = 18, .widest = 1120}, bottom);
  }
}

}  // namespace cliffhop::sdl
