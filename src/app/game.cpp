// Game: time, and the world on show.
#include "app/game.hpp"

#include "app/console.hpp"
#include "base/error.hpp"

namespace cliffhop::app {
namespace {

constexpr double seconds_between_reloads = 0.25;
constexpr sim::Ticks ticks_of_notice = 4 * sim::ticks_per_second;
constexpr sim::Ticks ticks_of_warning = 3 * ticks_of_notice;
constexpr sim::Ticks ticks_of_title = 3 * sim::ticks_per_second / 2;
constexpr sim::Ticks ticks_before_results = 60;

std::vector<std::string> skins_in(const Assets& assets) {
  std::vector<std::string> skins;
  for (const auto& [name, size] : assets.sizes()) {
    if (name.starts_with("skins/") && name.ends_with(".png")) {
      skins.push_back(stem_of(name));
    }
  }
  return skins;
}

// True on the tick at which the timer runs out.
bool count_down(sim::Ticks& ticks) { return std::exchange(ticks, std::max(ticks - 1, 0)) == 1; }

}  // namespace

Game::Game(const Assets& assets, std::optional<Run> run, Profile profile,
           std::optional<CameraMode> camera)
    : assets_(assets),
      campaign_(assets),
      profile_(std::move(profile)),
      settings_(profile_.settings()),
      skins_(skins_in(assets)) {
  settings_.camera = camera.value_or(settings_.camera);
  if (!std::ranges::contains(skins_, settings_.skin)) {
    settings_.skin = Settings().skin;
  }
  if (run) {
    start(std::move(*run));
    refresh();
  } else {
    go_to_title();
  }
}

Effects Game::advance(double seconds) {
  // Time spent waiting in a still menu is owed to nobody.
  for (int due = pacer_.ticks_due(was_busy_ ? seconds : 0); due > 0; --due) {
    run_tick({});
  }
  seconds_since_reload_ += seconds;
  if (seconds_since_reload_ >= seconds_between_reloads) {
    seconds_since_reload_ = 0;
    reload_if_changed();
  }
  was_busy_ = is_busy();
  return std::exchange(effects_, {});
}

Effects Game::tick(sim::Input input) {
  run_tick(input);
  return std::exchange(effects_, {});
}

double Game::seconds_to_wait() const {
  return is_busy() ? (1 - pacer_.blend()) / sim::ticks_per_second : seconds_between_reloads;
}

bool Game::is_moving() const {
  const bool is_demo = !watched_ && backdrop_ && backdrop_->run().is_replay();
  return (!menu_ || is_demo) && !run().is_over();
}

bool Game::is_busy() const {
  return is_moving() || held_.is_repeating() || notice_ticks_ > 0 || rebind_ticks_ > 0;
}

const Stage& Game::stage() const {
  return watched_ ? *watched_ : backdrop_ ? *backdrop_ : *played_;
}

void Game::run_tick(sim::Input input) {
  input = held_.take_input(settings_, input);
  if (is_watching_) {
    tick_stage(*watched_, {});
    if (watched_->run().is_over()) {
      stop_watching();
    }
  } else if (is_moving() && backdrop_) {
    tick_stage(*backdrop_, {});
  } else if (is_moving()) {
    tick_played(input);
  }
  tick_timers();
}

void Game::tick_timers() {
  changed_ = count_down(notice_ticks_) || changed_;
  count_down(hint_ticks_);
  count_down(title_ticks_);
  if (count_down(rebind_ticks_)) {
    refresh();
  }
  if (count_down(results_ticks_)) {
    pause();
    refresh();
  }
  if (const auto repeated = held_.tick_repeat()) {
    command(*repeated);
  }
}

const sim::Events& Game::tick_stage(Stage& ticked, sim::Input input) {
  changed_ = true;
  effects_.is_backdrop = menu_.has_value();
  return effects_.ticks.emplace_back(ticked.tick(input, settings_.camera, view_size_));
}

void Game::tick_played(sim::Input input) {
  const sim::Events& events = tick_stage(*played_, result_ ? sim::Input{} : input);
  const Run& played = played_->run();
  if (played.is_replay()) {
    wants_to_quit_ = wants_to_quit_ || played.is_over();
  } else if (result_) {
    return;
  } else if (events.has(sim::Effect::finish) && played.state().finish) {
    finish(events);
  } else if (events.has(sim::Effect::sent_back) && played.world().rules == sim::Rules::classic) {
    played_->start_over();  // The rules have restarted; this keeps the fall out of the replay.
  }
}

void Game::start(Run run) {
  played_.emplace(std::move(run));
  start_over();
  notice_ticks_ = hint_ticks_ = 0;
  if (!played_->run().is_replay()) {
    const OpenLevel& level = played_->run().source();
    title_ticks_ = ticks_of_title;
    const Record* const earlier = profile_.earlier_record(level.name, level.hash);
    if (earlier != nullptr && profile_.record(level.hash) == nullptr) {
      notify(join("The level or the rules have changed since your ", exact_time(earlier->time),
                  ". That time and its replay are kept."));
    } else if (profile_.finished().empty()) {
      hint_ticks_ = 2 * ticks_of_notice;
    }
    race_best_run();
  }
  show_warnings_of(played_->run());
}

void Game::start_over() {
  played_->start_over();
  pages_.clear();
  alerts_.clear();
  result_.reset();
  is_watching_ = false;
  results_ticks_ = rebind_ticks_ = 0;
  effects_.started_over = true;
}

void Game::race_best_run() {
  try {
    if (const auto best = profile_.best_replay(played_->run().source().hash)) {
      played_->race(*best);
    }
  } catch (const Error& error) {
    warn(join("no ghost: ", error.what()));
  }
}

void Game::finish(const sim::Events& events) {
  const Run& played = played_->run();
  const OpenLevel& level = played.source();
  Result& result = result_.emplace(Result{.title = level.level.title,
                                          .layout = level.hash,
                                          .time = *played.state().finish,
                                          .score = played.state().score,
                                          .replay = played.recording()});
  if (const Record* const best = profile_.record(level.hash)) {
    result.previous = *best;
  }
  const auto index = campaign_.index_of(level.name);
  if (index) {
    result.par = campaign_.levels()[*index].par;
    result.ends_campaign = *index + 1 == campaign_.levels().size();
    result.next_level = result.ends_campaign ? "" : campaign_.levels()[*index + 1].name;
  } else if (events.goal) {
    const auto& next = std::get<sim::Goal>(played.world().entities[*events.goal].kind).next_level;
    result.next_level = next.empty() ? "" : level_named_in(assets_, level.name, next);
  }
  profile_.record_finish(level.hash, {result.time, result.score, level.name}, index.has_value(),
                         result.replay);
  if (result.replay && (!played_->ghost() || result.time < played_->ghost()->time())) {
    played_->race(*result.replay);
  }
  results_ticks_ = ticks_before_results;
}

void Game::watch(const OpenLevel& level, const Replay& replay) {
  watched_.emplace(Run(level, with_rest(replay, ticks_before_results)));
  is_watching_ = true;
  title_ticks_ = rebind_ticks_ = 0;
  notify(uses_gamepad_ ? "Replay. B stops it" : "Replay. Esc stops it");
}

void Game::stop_watching() {
  is_watching_ = false;
  notice_ticks_ = 0;
  refresh();
}

void Game::open(const std::string& name_or_path) {
  try {
    if (extension_of(name_or_path) == ".replay") {
      open_shared(name_or_path);
    } else {
      start(Run(open_level(assets_, name_or_path)));
    }
  } catch (const Error& error) {
    warn(error.what());
  }
  refresh();
}

void Game::open_shared(const std::string& path) {
  Replay replay = parse_replay(path, DiskFiles().read_text(path));
  const bool is_open = played_ && played_->run().source().hash == replay.level_hash;
  OpenLevel level = is_open ? played_->run().source() : open_level_of(assets_, path, replay);
  level.warnings.clear();
  Run trial(level, replay);
  while (!trial.is_over()) {
    trial.tick({});
  }
  shared_ = {name_of(path), std::move(level), std::move(replay), trial.state().best,
             trial.source().warnings};
  if (const auto tick = trial.diverged_at()) {
    shared_->warnings.push_back(join("the run differs from the recorded one at tick ", *tick, "."));
  }
  pause();
  if (!is_on(Screen::replay)) {
    push(Screen::replay);
  }
  watch(shared_->level, shared_->replay);
  for (const std::string& warning : shared_->warnings) {
    warn(warning);
  }
}

void Game::reload_if_changed() {
  try {
    if (played_ && &stage() == &*played_ && !result_ && played_->reload_if_changed(assets_)) {
      const sim::State& state = played_->run().state();
      notify(state.clock_start ? "Level reloaded" : "Level reloaded. Restart to time it");
      show_warnings_of(played_->run());
    }
  } catch (const Error& error) {
    warn(error.what());
  }
}

void Game::show_warnings_of(const Run& run) {
  // One notice holds them all, the last first: those concern the whole level, and it may be cut.
  std::string notice;
  for (const std::string& warning : run.source().warnings) {
    app::warn(warning);
    const std::string folder = folder_of(warning.substr(0, warning.find(": ")));
    notice = join(warning.substr(folder.size()), notice.empty() ? "" : " ", notice);
  }
  if (!notice.empty()) {
    notify(notice);
    notice_ticks_ = ticks_of_warning;
  }
}

void Game::warn(const std::string& message) {
  app::warn(message);
  notify(message);
  notice_ticks_ = ticks_of_warning;
}

void Game::notify(std::string_view message) {
  notice_ = displayable(message);
  notice_ticks_ = ticks_of_notice;
  changed_ = true;
}

Hud Game::hud() const {
  Hud hud;
  if (!menu_) {
    const Run& shown = run();
    hud = hud_of(shown.world(), shown.state());
    const Record* const record = profile_.record(shown.source().hash);
    if (const auto best = record != nullptr ? record->time : shown.state().best) {
      hud.best = "Best " + exact_time(*best);
    }
    if (hud.banner.empty() && title_ticks_ > 0) {
      hud.banner = displayable(shown.source().level.title);
    }
    if (hint_ticks_ > 0 && hud.message.empty()) {
      hud.notice = controls_hint();
    }
  }
  if (notice_ticks_ > 0) {
    hud.notice = notice_;
  }
  return hud;
}

std::optional<sim::Player> Game::ghost_at(double blend) const {
  const auto& ghost = stage().ghost();
  return settings_.ghost && ghost && run().state().clock_start ? std::optional(ghost->at(blend))
                                                               : std::nullopt;
}

std::string Game::skin_asset() const { return join("skins/", settings_.skin, ".png"); }

Music Game::music() const {
  if (menu_ && pages_.front().screen == Screen::ending) {
    return Music::ending;
  }
  if (backdrop_ && !watched_) {
    return Music::menu;
  }
  return stage().music();
}

}  // namespace cliffhop::app
