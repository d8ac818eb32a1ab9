// The campaign's levels, as data.
#include <deque>
#include <set>

#include "app/library.hpp"
#include "sim/actors.hpp"
#include "sim/movement.hpp"
#include "support.hpp"
#include "trial.hpp"

namespace cliffhop::sim {
namespace {

using namespace test;

using TileAt = std::pair<int, int>;
TileAt tile_under(const State& state) {
  return {tile_of(state.player.position.x), tile_of(state.player.position.y)};
}

template <class Watch>
void play_through(Trial& trial, const app::Replay& replay, Watch watch) {
  for (app::Playhead playhead; !playhead.is_at_end(replay);) {
    trial.hold(playhead.next(replay), 1);
    watch();
  }
}

TEST_CASE("each campaign replay finishes its level unhurt, well within par") {
  const Assets assets;
  std::set<std::size_t> kinds;
  std::set<std::string> formats;
  for (const app::CampaignLevel& listed : app::read_campaign(assets)) {
    INFO(listed.name);
    const app::OpenLevel level = app::open_level(assets, listed.name);
    const app::Replay replay = app::campaign_replay(assets, listed.name);
    CHECK(level.warnings.empty());
    CHECK(replay.level_hash == level.hash);
    Trial trial{level.level.world};
    play_through(trial, replay, [] {});
    CHECK(replay.checks.at(trial.state.tick) == hash(trial.state));
    CHECK(trial.seen[Effect::hurt] + trial.seen[Effect::sent_back] == 0);
    CHECK(trial.state.finish.value() * 11 <= listed.par * 10);
    CHECK(trial.state.finish.value() * 2 >= listed.par);
    CHECK(trial.highest > tile_size / 2.0);  // The camera stops at the top.
    formats.insert(extension_of(listed.file));
    for (const Entity& entity : trial.world.entities) {
      kinds.insert(entity.kind.index());
    }
  }
  CHECK(formats == std::set<std::string>{"", ".map", ".tmj", ".tmx"});
  CHECK(kinds.size() == std::variant_size_v<EntityKind> - 1);  // All but the reset zone.
}

// Whether some keys lead from here to one of the tiles, or back to a checkpoint.
bool can_regain(const World& world, const State& from, const std::set<TileAt>& route) {
  std::set<std::array<int, 3>> tried;
  for (std::deque<State> open{from}; !open.empty(); open.pop_front()) {
    if (open.front().player.velocity.y == 0 && route.contains(tile_under(open.front()))) {
      return true;
    }
    for (unsigned keys = 0; keys < 8; ++keys) {
      State state = open.front();
      const Input input =
          keys < 6 ? Input{.left = keys % 3 == 1, .right = keys % 3 == 2, .jump = keys >= 3}
                   : Input{.up = keys == 6, .down = keys == 7};
      for (int step = 0; step < 6; ++step) {
        if (tick(world, state, input).has(Effect::sent_back)) {
          return true;
        }
      }
      const Player& player = state.player;
      if (tried
              .insert({tile_of(2 * player.position.x), tile_of(2 * player.position.y),
                       static_cast<int>(player.velocity.y / 6)})
              .second) {
        open.push_back(std::move(state));
      }
    }
  }
  return false;
}

TEST_CASE("no campaign level has a place to stand with no way out", "[slow]") {
  const Assets assets;
  const World pit = world_of(Rules::adventure, {"@  ", "# #", "# #", "# #", "# #", "###"});
  State trapped = first_state(pit);
  trapped.player.position = cell_box(1, 4).centre;
  REQUIRE(!can_regain(pit, trapped, {{0, 0}}));

  for (const std::string& name : app::campaign(assets)) {
    Trial trial{app::open_level(assets, name).level.world};
    std::set<TileAt> route;
    play_through(trial, app::campaign_replay(assets, name),
                 [&] { route.insert(tile_under(trial.state)); });
    // With the doors open, and no enemy to be a way out.
    World world = trial.world;
    std::erase_if(world.entities, [](const Entity& entity) {
      return is_enemy(entity.kind) || entity.is<FallingSpike, Message, Button>();
    });
    State state = first_state(world);
    state.cleared = trial.state.cleared;
    const Terrain terrain(world, state.cleared);
    const double height = player_half(world.rules).y + (world.rules == Rules::classic ? 1 : 0);
    for (int row = 0; row < world.height; ++row) {
      for (int column = 0; column < world.width; ++column) {
        const Vec at{(column + 0.5) * tile_size, (row + 1) * tile_size - height};
        if (has_room_for_player(terrain, at) && is_player_grounded(terrain, at)) {
          state.player.position = at;
          INFO(name << " at " << column << ", " << row);
          REQUIRE(can_regain(world, state, route));
          route.insert({column, row});  // Which makes short work of its neighbours.
        }
      }
    }
  }
}

}  // namespace
}  // namespace cliffhop::sim
