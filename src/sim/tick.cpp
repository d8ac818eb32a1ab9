#include "sim/tick.hpp"

#include "sim/actors.hpp"
#include "sim/behaviours.hpp"
#include "sim/bullets.hpp"
#include "sim/movement.hpp"

namespace cliffhop::sim {
namespace {

// Long enough to let go of the keys that led into a hazard.
constexpr Ticks daze_ticks = 15;

void restart(const World& world, State& state) {
  state = {.tick = state.tick,
           .player = {.position = world.start},
           .checkpoint = world.start,
           .best = state.best};
  // An adventure needs no start line.
  if (world.rules == Rules::adventure) {
    state.clock_start = state.tick;
  }
  state.actors.reserve(world.entities.size());
  for (const Entity& entity : world.entities) {
    state.actors.push_back(first_actor(world, entity));
  }
  state.waves = first_waves(world, state);
}

void keep_between_sides(const World& world, Player& player) {
  const double margin = player_half(world.rules).x;
  const double x = std::clamp(player.position.x, margin, world.size().x - margin);
  if (x != player.position.x) {
    player.position.x = x;
    player.velocity.x = 0;
  }
}

void move_player(Turn& turn, Input input) {
  Player& player = turn.state.player;
  const bool is_classic = turn.world.rules == Rules::classic;
  player.immunity = std::max(player.immunity - 1, 0);
  if (player.daze > 0) {
    --player.daze;
    input = {};
  }
  if ((is_classic ? classic::move : adventure::move)(turn.terrain, player, input)) {
    turn.events.add(Effect::jump, player.position);
  }
  keep_between_sides(turn.world, player);
  player.launched = player.launched && player.velocity.y < 0;
  player.riding.reset();  // Until a platform says otherwise.
  if (!is_classic) {
    use_gun(turn, input);
  }
}

void meet_cells(Turn& turn) {
  const Box body = turn.body();
  const Cell cell = classic::cell_at(turn.terrain, body.centre);
  if (cell == Cell::start_line) {
    if (classic::cell_at(turn.terrain, turn.before.position) != cell) {
      turn.events.add(Effect::start, body.centre);
    }
    turn.state.clock_start = turn.state.tick;
  } else if (cell == Cell::finish_line) {
    turn.finish();
  }
  // Spikes fill the lower half of their cell.
  constexpr double shrink = tile_size / 4.0;
  const Box legs{body.centre - Vec{0, shrink}, body.half - Vec{4, shrink}};
  if (body.top() > turn.world.size().y || turn.terrain.touches(legs, Cell::spikes)) {
    turn.is_player_lost = true;
  }
}

void let_entities_act(Turn& turn) {
  for (turn.index = 0; turn.index < turn.state.actors.size(); ++turn.index) {
    Actor& actor = turn.state.actors[turn.index];
    const Vec from = actor.box.centre;
    ++actor.age;
    actor.flash = std::max(actor.flash - 1, 0);
    std::visit([&](const auto& kind) { act(kind, actor, turn); }, turn.entity().kind);
    actor.moved = actor.box.centre - from;
  }
}

Vec with_room(const Turn& turn, Vec wanted) {
  return has_room_for_player(turn.terrain, wanted) ? wanted
                                                   : nearest_place_to_stand(turn.world, wanted);
}

void take_checkpoint(Turn& turn, EntityIndex taken) {
  State& state = turn.state;
  for (EntityIndex index = 0; index < state.actors.size(); ++index) {
    if (turn.world.entities[index].is<Checkpoint>()) {
      state.actors[index].enter(index == taken ? Phase::active : Phase::idle);
    }
  }
  const Box& flag = state.actors[taken].box;
  state.checkpoint = with_room(turn, {flag.centre.x, flag.bottom() - turn.body().half.y});
  state.player.health = full_health;
  turn.events.add(Effect::checkpoint, flag.centre);
}

void teleport(Turn& turn, Vec to) {
  Player& player = turn.state.player;
  turn.events.add(Effect::teleport, player.position);
  player.position = with_room(turn, to);
  player.velocity = {};
  player.riding.reset();
  player.climbing = false;
  turn.events.add(Effect::arrival, player.position);
}

void send_back(Turn& turn) {
  State& state = turn.state;
  turn.events.add(Effect::sent_back, state.player.position);
  if (turn.world.rules == Rules::classic) {
    restart(turn.world, state);
    return;
  }
  state.player = {.position = state.checkpoint, .immunity = immunity_ticks, .daze = daze_ticks};
  state.bullets.clear();
  state.multiplier = 1;
}

// Last in a tick, since the turn's terrain looks at the list that this changes.
void open_doors(Turn& turn) {
  std::vector<std::uint32_t>& cleared = turn.state.cleared;
  cleared.append_range(turn.cleared);
  std::ranges::sort(cleared);
}

}  // namespace

State first_state(const World& world) {
  State state;
  restart(world, state);
  return state;
}

State carried_into(const World& world, const State& state) {
  State carried = first_state(world);
  carried.tick = state.tick;
  carried.player.position = place_to_start(world, state.player.position);
  carried.clock_start.reset();  // A time that spans two layouts is a time on neither.
  return carried;
}

Events tick(const World& world, State& state, Input input) {
  Events events;
  if (input.restart) {
    events.add(Effect::restart, world.start);
    restart(world, state);
  }
  ++state.tick;

  Turn turn{world, state, events};
  move_player(turn, input);
  let_entities_act(turn);
  move_bullets(turn);
  advance_waves(turn);
  meet_cells(turn);

  const Player& player = state.player;
  if (turn.before.velocity.y > top_speed && player.velocity.y == 0 && !player.climbing) {
    events.add(Effect::land, {player.position.x, turn.body().bottom()});
  }
  if (turn.checkpoint && !turn.is_player_lost) {
    take_checkpoint(turn, *turn.checkpoint);
  }
  if (turn.is_player_lost) {
    send_back(turn);
  } else if (turn.teleport_to) {
    teleport(turn, *turn.teleport_to);
  }
  const bool has_restarted = turn.is_player_lost && world.rules == Rules::classic;
  if (!turn.cleared.empty() && !has_restarted) {
    open_doors(turn);
  }
  return events;
}

}  // namespace cliffhop::sim
