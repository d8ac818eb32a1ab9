#include "app/campaign.hpp"

#include <ranges>

#include "app/library.hpp"
#include "base/error.hpp"

namespace cliffhop::app {
namespace {

// "12" or "12.5" seconds.
std::optional<sim::Ticks> par_in(std::string_view word) {
  const std::size_t point = std::min(word.find('.'), word.size());
  const auto seconds = parse_number<std::uint16_t>(word.substr(0, point));
  const auto hundredths = parse_number<std::uint16_t>(
      join(word.substr(std::min(point + 1, word.size())), "00").substr(0, 2));
  if (!seconds || !hundredths) {
    return std::nullopt;
  }
  return (*seconds * 100 + *hundredths) * sim::ticks_per_second / 100;
}

}  // namespace

std::vector<CampaignLevel> read_campaign(const Assets& assets) {
  std::vector<CampaignLevel> levels;
  const std::string list = assets.read_text("campaign.txt");
  for (Lines lines(list); auto line = lines.next();) {
    const std::string_view file = take_word(*line);
    if (file.empty() || file.starts_with('#')) {
      continue;
    }
    const auto par = par_in(take_word(*line));
    if (!par || line->empty()) {
      Place{"campaign.txt", lines.number()}.fail(
          "a level needs a file, par in seconds and a title.");
    }
    const std::size_t bar = std::min(line->find('|'), line->size());
    levels.push_back({.name = stem_of(file),
                      .file = join("levels/", file),
                      .par = *par,
                      .title = std::string(trim(line->substr(0, bar))),
                      .blurb = std::string(trim(line->substr(std::min(bar + 1, line->size()))))});
  }
  if (levels.empty()) {
    Place{"campaign.txt"}.fail("it lists no level. Unpack or install the game again.");
  }
  return levels;
}

std::vector<std::string> campaign(const Assets& assets) {
  return read_campaign(assets) | std::views::transform(&CampaignLevel::name) |
         std::ranges::to<std::vector>();
}

Replay campaign_replay(const Assets& assets, const std::string& name) {
  const std::string path = join("replays/", name, ".replay");
  return parse_replay(path, assets.read_text(path));
}

Medal medal_for(sim::Ticks time, sim::Ticks par) {
  return time <= par ? Medal::gold : time <= silver_time(par) ? Medal::silver : Medal::bronze;
}

Campaign::Campaign(const Assets& assets)
    : assets_(assets), levels_(read_campaign(assets)), layouts_(levels_.size()) {}

std::optional<std::size_t> Campaign::index_of(const std::string& name) const {
  const auto found = std::ranges::find(levels_, name, &CampaignLevel::name);
  return found == levels_.end() ? std::nullopt
                                : std::optional(static_cast<std::size_t>(found - levels_.begin()));
}

const std::string& Campaign::layout(std::size_t index) const {
  if (layouts_.at(index).empty()) {
    layouts_[index] = open_level(assets_, levels_[index].name).hash;
  }
  return layouts_[index];
}

bool Campaign::is_open(std::size_t index, const LevelNames& finished) const {
  for (std::size_t at = index < 2 ? 0 : index - 2; at < levels_.size(); ++at) {
    if (finished.contains(levels_[at].name)) {
      return true;
    }
  }
  return index == 0;
}

std::size_t Campaign::next_to_play(const LevelNames& finished) const {
  std::size_t next = 0;
  std::optional<std::size_t> skipped;
  for (std::size_t index = 0; index < levels_.size(); ++index) {
    if (finished.contains(levels_[index].name)) {
      next = index + 1;
    } else if (!skipped) {
      skipped = index;
    }
  }
  return next < levels_.size() ? next : skipped.value_or(0);
}

}  // namespace cliffhop::app
