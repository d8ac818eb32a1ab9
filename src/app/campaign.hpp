#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "app/menu.hpp"
#include "app/replay.hpp"
#include "assets/assets.hpp"

namespace cliffhop::app {

// A line of campaign.txt.
struct CampaignLevel {
  std::string name;
  std::string file;
  sim::Ticks par = 0;
  std::string title;
  std::string blurb;
};

std::vector<CampaignLevel> read_campaign(const Assets& assets);

// The campaign's level names, in order.
std::vector<std::string> campaign(const Assets& assets);

// The replay that comes with a campaign level, and finishes it.
Replay campaign_replay(const Assets& assets, const std::string& name);

constexpr sim::Ticks silver_time(sim::Ticks par) { return par + par / 2; }
Medal medal_for(sim::Ticks time, sim::Ticks par);

using LevelNames = std::set<std::string>;

// The order of the levels, and how far a player may go in it.
class Campaign {
 public:
  explicit Campaign(const Assets& assets);

  const std::vector<CampaignLevel>& levels() const { return levels_; }
  std::optional<std::size_t> index_of(const std::string& name) const;

  // The hash of a level's layout. The first call for each level loads it.
  const std::string& layout(std::size_t index) const;

  // Finishing a level opens the next two, so that one hard level stops nobody.
  bool is_open(std::size_t index, const LevelNames& finished) const;

  // The level after the furthest that is finished, or else one that was skipped, or else the first.
  std::size_t next_to_play(const LevelNames& finished) const;

 private:
  const Assets& assets_;
  std::vector<CampaignLevel> levels_;
  mutable std::vector<std::string> layouts_;
};

}  // namespace cliffhop::app
