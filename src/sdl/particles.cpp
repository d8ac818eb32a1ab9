#include "sdl/particles.hpp"

#include "sdl/layout.hpp"

namespace cliffhop::sdl {

// From -1 to 1.
double Particles::random() {
  seed_ = seed_ * 1664525U + 1013904223U;
  return seed_ / 2147483648.0 - 1;
}

void Particles::add(const Spray& spray, Vec position) {
  for (int made = 0; made < spray.count && particles_.size() < most; ++made) {
    Particle particle{spray, position, Vec{random(), random()} * spray.speed - Vec{0, spray.lift}};
    // A head start, or they would be born as one lump.
    particle.position = position + particle.velocity * (spray.shape == Shape::chip ? 3 : 7);
    particle.spray.life -= static_cast<int>((random() + 1) * 0.15 * spray.life);
    particles_.push_back(particle);
  }
}

// One row for each effect: one that is missing here is a warning.
void Particles::show(const sim::Event& event) {
  constexpr Colour gold{255, 213, 82};
  constexpr Colour flame{255, 138, 61};
  constexpr Colour red{232, 64, 79};
  constexpr Colour aqua{127, 233, 245};
  constexpr Colour lime{176, 232, 104};
  constexpr Colour violet{214, 140, 245};
  constexpr Colour steel{199, 208, 230};
  const Vec at = event.position;
  switch (event.effect) {
    using enum sim::Effect;
    using enum Shape;
    case restart:
    case message:
    case wave:
    case shot:
    case enemy_shot:
      break;
    case jump:
      add({puff, 3, {1.5, 0.3}, 0, 0, 16}, at + Vec{0, 32});
      break;
    case land:
    case bounce:
      add({puff, 4, {3, 0.3}, 0.5, 0, 16}, at - Vec{0, 6});
      break;
    case ricochet:
      add({puff, 1, {}, 0, 0, 10}, at);
      add({chip, 4, {4, 3}, 2, 0.5, 14, gold}, at);
      break;
    case hit:
      add({sparkle, 5, {5, 5}, 0, 0, 12}, at);
      break;
    case explosion:
      add({chip, 10, {8, 6}, 4, 0.5, 32, gold}, at);
      add({chip, 8, {6, 6}, 4, 0.5, 32, flame}, at);
      add({blast, 1, {}, 0, 0, 22}, at);
      break;
    case hurt:
      add({chip, 12, {6, 5}, 4, 0.5, 26, red}, at);
      break;
    case sent_back:
      add({puff, 10, {4, 4}, 0, 0, 24}, at);
      break;
    case splash:
      add({chip, 24, {4, 4}, 8, 0.6, 34, aqua}, at);
      break;
    case start:
    case checkpoint:
    case button:
      add({sparkle, 10, {5, 3.5}, 3, 0.05, 34, lime}, at);
      break;
    case door:
      add({puff, 6, {2.5, 2.5}, 0, 0, 24}, at);
      add({chip, 12, {5, 4}, 4, 0.5, 34, red}, at);
      break;
    case teleport:
    case arrival:
      add({sparkle, 10, {4.5, 4.5}, 0.5, 0, 26, violet}, at);
      break;
    case crack:
      add({chip, 4, {1.5, 0.5}, 0, 0.3, 22, steel}, at - Vec{0, 24});
      break;
    case shatter:
      add({chip, 14, {5, 3}, 5, 0.6, 26, steel}, at);
      break;
    case finish:
    case goal_opened:
      for (const Colour colour : {gold, red, aqua, lime, violet}) {
        add({chip, 12, {7, 4}, 8, 0.25, 80, colour}, at);
      }
      break;
  }
}

void Particles::advance(const app::Effects& effects) {
  if (effects.started_over) {
    particles_.clear();
  }
  for (const sim::Events& events : effects.ticks) {
    for (Particle& particle : particles_) {
      particle.velocity = particle.velocity * 0.96 + Vec{0, particle.spray.gravity};
      particle.position = particle.position + particle.velocity;
      ++particle.age;
    }
    std::erase_if(particles_, [](const Particle& old) { return old.age >= old.spray.life; });
    for (const sim::Event& event : events.list) {
      show(event);
    }
  }
}

void Particles::draw(const Canvas& canvas, const Sprites& sprites, double blend) const {
  for (const auto& [spray, position, velocity, age] : particles_) {
    const Vec at = position - velocity * (1 - blend);
    const int sixths = 6 * age / spray.life;
    const auto animate = [&, colour = spray.colour](Thing thing, int frame, int side) {
      sprites.draw(canvas, {.thing = thing, .frame = frame, .colour = colour},
                   at + Vec{0, side * art_pixel / 2.0});
    };
    switch (spray.shape) {
      case Shape::chip:
        canvas.fill(Box::from_corner(at, Vec{art_pixel, art_pixel} * (sixths < 4 ? 2 : 1)),
                    spray.colour);
        break;
      case Shape::sparkle:
        animate(Thing::sparkle, sixths * 2 / 3, 8);
        break;
      case Shape::puff:
        animate(Thing::puff, sixths, 8);
        break;
      case Shape::blast:
        animate(Thing::explosion, sixths, 32);
        break;
    }
  }
}

}  // namespace cliffhop::sdl
