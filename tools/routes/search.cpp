// A beam search through time. It knows nothing of where the goal is: it prefers runs that have
// opened more doors or shot more aliens, and then those in places where few have been.
#include "search.hpp"

#include <array>
#include <cmath>
#include <map>
#include <set>

#include "sim/terrain.hpp"

namespace routes {
namespace {

using namespace cliffhop::sim;

constexpr int beam_width = 160;
constexpr int most_steps = 5 * 60 * ticks_per_second / step_ticks;

struct Step {
  std::size_t previous = 0;
  Input input;
};

struct Runner {
  State state;
  Step last;
  std::size_t place_in_trail = 0;
  int fuss = 0;  // Key changes and jumps so far. Fewer look more natural.
};

int progress(const State& state) {
  return static_cast<int>(state.cleared.size()) + (state.waves.last > 0 ? state.score : 0);
}

bool would_hit(const World& world, const State& state, Vec way) {
  const Vec from = state.player.position;
  return std::ranges::any_of(state.actors, [&](const Actor& enemy) {
    const Vec offset = enemy.box.centre - from;
    const double ahead = offset.x * way.x + offset.y * way.y;
    if (enemy.health == 0 || !enemy.is_present() || ahead < 0 || ahead > 9 * tile_size) {
      return false;
    }
    const Vec led = offset + enemy.moved * (ahead / shot_speed);
    return std::abs(way.x == 0 ? led.x : led.y) < 32 &&
           Terrain(world, state.cleared).is_clear_between(from, from + way * ahead);
  });
}

// Each way to run, jump or climb, with a shot where one seems likely to hit.
std::vector<Input> choices(const World& world, const State& state) {
  const Player& player = state.player;
  std::vector<Input> inputs;
  for (const int way : {1, -1, 0}) {
    Input input{.left = way < 0, .right = way > 0};
    if (!player.fire_held) {
      const double facing = way != 0 ? way : player.faces_left ? -1 : 1;
      input.up = would_hit(world, state, {0, -1});
      input.fire = input.up || would_hit(world, state, {facing, 0});
    }
    inputs.push_back(input);
    const bool is_held_in_the_air = player.jump_held && player.velocity.y < 0;
    if (std::abs(player.velocity.y) < 6 || is_held_in_the_air) {
      input.jump = true;
      inputs.push_back(input);
    }
  }
  if (Terrain(world).touches({player.position, {32, 32}}, Cell::ladder)) {
    inputs.insert(inputs.end(), {{.up = true}, {.down = true}});
  }
  return inputs;
}

std::optional<Runner> after(const World& world, const Runner& from, Input input) {
  Runner runner{from.state, {from.place_in_trail, input}, 0, from.fuss};
  runner.fuss += input == from.last.input ? 0 : 1;
  for (Ticks done = 0; done < step_ticks && !runner.state.finish; ++done) {
    const Events events = tick(world, runner.state, input);
    if (events.has(Effect::hurt) || events.has(Effect::sent_back)) {
      return std::nullopt;
    }
    runner.fuss += events.has(Effect::jump) ? 1 : 0;
  }
  return runner;
}

using Place = std::array<int, 3>;

Place place_of(const State& state) {
  return {tile_of(state.player.position.x), tile_of(state.player.position.y), progress(state)};
}

// Runs that agree in this count as the same.
std::array<int, 6> likeness(const State& state) {
  const Player& player = state.player;
  return {tile_of(2 * player.position.x),
          tile_of(2 * player.position.y),
          static_cast<int>(player.velocity.y / 6),
          progress(state),
          player.climbing ? 1 : 0,
          player.fire_held ? 1 : 0};
}

std::vector<Runner> most_promising(std::vector<Runner> runners, std::map<Place, int>& visits) {
  std::multimap<std::pair<int, int>, Runner*> best_first;
  for (Runner& runner : runners) {
    best_first.emplace(std::pair(-runner.state.score, runner.fuss), &runner);
  }
  std::set<std::array<int, 6>> seen;
  std::map<Place, int> crowd;
  std::multimap<std::pair<int, int>, Runner*> ranked;
  for (const auto& [merit, runner] : best_first) {
    if (seen.insert(likeness(runner->state)).second) {
      const Place place = place_of(runner->state);
      ranked.emplace(std::pair(-progress(runner->state), visits[place] + crowd[place]++), runner);
    }
  }
  std::vector<Runner> kept;
  // The newest places are often in a chasm, so half the beam is kept on firm ground.
  std::array<int, 2> room{beam_width / 2, beam_width / 2};
  for (const auto& [rank, runner] : ranked) {
    if (room.at(runner->state.player.velocity.y == 0 ? 1 : 0)-- > 0) {
      ++visits[place_of(runner->state)];
      kept.push_back(std::move(*runner));
    }
  }
  return kept;
}

std::vector<Input> keys_up_to(const std::vector<Step>& trail, Step step) {
  std::vector<Input> inputs{step.input};
  while (step.previous != 0) {
    step = trail[step.previous];
    inputs.push_back(step.input);
  }
  std::ranges::reverse(inputs);
  return inputs;
}

}  // namespace

std::optional<std::vector<Input>> find_route(const World& world) {
  std::vector<Runner> beam{{first_state(world)}};
  std::vector<Step> trail(1);
  std::map<Place, int> visits;
  for (int step = 0; step < most_steps && !beam.empty(); ++step) {
    std::vector<Runner> next;
    for (const Runner& runner : beam) {
      for (const Input input : choices(world, runner.state)) {
        auto moved = after(world, runner, input);
        if (moved && moved->state.finish) {
          return keys_up_to(trail, moved->last);
        }
        if (moved) {
          next.push_back(std::move(*moved));
        }
      }
    }
    beam = most_promising(std::move(next), visits);
    for (Runner& runner : beam) {
      runner.place_in_trail = trail.size();
      trail.push_back(runner.last);
    }
  }
  return std::nullopt;
}

}  // namespace routes
