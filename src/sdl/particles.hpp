#pragma once

#include "app/effects.hpp"
#include "sdl/sprites.hpp"

namespace cliffhop::sdl {

// Dust, sparks, spray and confetti. They follow the rules' events, and never touch the rules.
class Particles {
 public:
  static constexpr std::size_t most = 600;

  void advance(const app::Effects& effects);
  void draw(const Canvas& canvas, const Sprites& sprites, double blend) const;
  std::size_t count() const { return particles_.size(); }

 private:
  enum class Shape { chip, sparkle, puff, blast };

  struct Spray {
    Shape shape = Shape::chip;
    int count = 1;
    Vec speed;  // The most, each way.
    double lift = 0;
    double gravity = 0;
    int life = 16;  // The most, in ticks.
    Colour colour;
  };

  struct Particle {
    Spray spray;
    Vec position;
    Vec velocity;
    int age = 0;
  };

  void show(const sim::Event& event);
  void add(const Spray& spray, Vec position);
  double random();

  std::vector<Particle> particles_;
  std::uint32_t seed_ = 1;
};

}  // namespace cliffhop::sdl
