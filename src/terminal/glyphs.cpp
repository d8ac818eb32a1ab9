#include "terminal/glyphs.hpp"

#include <cmath>

namespace cliffhop::terminal {
namespace {

// A kind of entity with no row here does not compile.
struct EntityLooks {
  const sim::Actor& actor;
  bool is(sim::Phase phase) const { return actor.phase == phase; }

  Look soldier(char32_t letter, std::u32string_view left, std::u32string_view right,
               Hue hue) const {
    return {letter, actor.faces_left ? left : right, {hue, true, is(sim::Phase::warning)}};
  }

  Look operator()(const sim::PlayerStart&) const { return {}; }
  Look operator()(const sim::Checkpoint&) const {
    return is(sim::Phase::active) ? Look{U'P', U"|P", bright(Hue::green)} : Look{U'p', U"|p", {}};
  }
  Look operator()(const sim::Spikes&) const { return {U'^', U"^^", bright(Hue::red)}; }
  Look operator()(const sim::Water&) const { return {U'~', U"~~", bright(Hue::blue)}; }
  Look operator()(const sim::ResetZone&) const { return {U'x', U"xx", {Hue::red}}; }
  Look operator()(const sim::Trampoline&) const {
    return {U'Z', U"ZZ", {Hue::green, true, is(sim::Phase::active)}};
  }
  Look operator()(const sim::FallingSpike&) const {
    return {U'V', U"\\/", {Hue::red, true, is(sim::Phase::warning)}};
  }
  Look operator()(const sim::Muncher&) const {
    return {U'M', actor.faces_left ? U">M" : U"M<", bright(Hue::red)};
  }
  Look operator()(const sim::Bat&) const { return {U'W', U"vv", bright(Hue::magenta)}; }
  Look operator()(const sim::GreenSoldier&) const {
    return soldier(U'G', U"-G", U"G-", Hue::green);
  }
  Look operator()(const sim::BlueSoldier&) const { return soldier(U'B', U"-B", U"B-", Hue::blue); }
  Look operator()(const sim::Alien&) const {
    return {U'A', U"AA", {Hue::magenta, !is(sim::Phase::warning)}};
  }
  Look operator()(const sim::Button&) const {
    return is(sim::Phase::active) ? Look{U'_', U"__", {Hue::magenta}}
                                  : Look{U'n', U"nn", bright(Hue::magenta)};
  }
  Look operator()(const sim::Teleport&) const { return {U'O', U"()", bright(Hue::cyan)}; }
  Look operator()(const sim::MovingPlatform&) const { return {U'=', U"==", bright(Hue::cyan)}; }
  Look operator()(const sim::Goal&) const {
    return is(sim::Phase::resting) ? Look{U'f', U"|f", {}} : Look{U'F', U"|F", bright(Hue::yellow)};
  }
  Look operator()(const sim::Message& message) const {
    return message.readable ? Look{U'?', U"?|", bright(Hue::white)} : Look{};
  }
};

struct Ground {
  Ink surface;
  Ink inside;
};

Ground ground_of(level::Theme theme) {
  switch (theme) {
    case level::Theme::dusk:
      return {bright(Hue::yellow), {Hue::red}};
    case level::Theme::cave:
      return {{Hue::cyan}, {Hue::blue}};
    case level::Theme::ruins:
      return {{Hue::cyan}, {Hue::white}};
    case level::Theme::base:
      return {{Hue::yellow}, {Hue::white}};
    case level::Theme::space:
      return {bright(Hue::white), {Hue::blue}};
    case level::Theme::meadow:
      break;
  }
  return {{Hue::green}, {Hue::yellow}};
}

}  // namespace

Look entity_look(const sim::EntityKind& kind, const sim::Actor& actor) {
  Look look = std::visit(EntityLooks{actor}, kind);
  look.ink = actor.flash > 0 ? Ink{Hue::red, true, true} : look.ink;
  return look;
}

Look player_look(const sim::Player& player) {
  constexpr sim::Ticks blink = 6;
  const std::u32string_view wide =
      player.faces_left ? (player.aims_up ? U"'@" : U"<@") : (player.aims_up ? U"@'" : U"@>");
  const bool is_blinking = player.immunity / blink % 2 == 1;
  return {U'@', wide, is_blinking ? Ink{Hue::red, true, true} : bright(Hue::white)};
}

Look bullet_look(const sim::Bullet& bullet) {
  if (!bullet.from_player) {
    return {U'*', U"*", bright(Hue::red)};
  }
  return std::abs(bullet.velocity.y) > std::abs(bullet.velocity.x)
             ? Look{U'|', U"|", bright(Hue::yellow)}
             : Look{U'-', U"-", bright(Hue::yellow)};
}

Look cell_look(sim::Cell cell, bool is_surface, level::Theme theme, bool unicode) {
  const Ground ground = ground_of(theme);
  switch (cell) {
    case sim::Cell::solid:
      return is_surface ? Look{U'#', unicode ? U"▓▓" : U"##", ground.surface}
                        : Look{U'#', unicode ? U"▒▒" : U"##", ground.inside};
    case sim::Cell::start_line:
      return {U'S', U"S:", bright(Hue::green)};
    case sim::Cell::finish_line:
      return {U'F', U"F:", bright(Hue::yellow)};
    case sim::Cell::one_way:
      return {U'"', unicode ? U"▀▀" : U"\"\"", {Hue::yellow}};
    case sim::Cell::spikes:
      return {U'^', U"^^", bright(Hue::red)};
    case sim::Cell::ladder:
      return {U'H', unicode ? U"├┤" : U"HH", bright(Hue::yellow)};
    case sim::Cell::air:
      break;
  }
  return {.ink = bright(Hue::black)};
}

Ink palette_ink(char digit) {
  return digit == '8'   ? bright(Hue::black)
         : digit == '9' ? Ink{Hue::yellow}
         : digit == '0' ? Ink{}
                        : bright(static_cast<Hue>(digit - '0'));
}

}  // namespace cliffhop::terminal
