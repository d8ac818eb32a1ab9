// Game: moving between screens, and what their rows do.
#include "app/console.hpp"
#include "app/game.hpp"

namespace cliffhop::app {

void Game::command(MenuCommand command) {
  const bool is_step = command != MenuCommand::confirm && command != MenuCommand::back;
  if (is_watching_) {
    if (!is_step) {
      stop_watching();
    }
  } else if (!menu_) {
    if (command == MenuCommand::back) {
      sound(MenuSound::back);
      pause();
    }
  } else if (rebind_ticks_ > 0) {
    rebind_ticks_ = 0;
  } else if (command == MenuCommand::up || command == MenuCommand::down) {
    const std::size_t count = menu_->rows.size();
    pages_.back().selected =
        (menu_->selected + (command == MenuCommand::up ? count - 1 : 1)) % count;
    sound(MenuSound::move);
  } else if (is_step) {
    change(menu_->rows[menu_->selected].item, command == MenuCommand::left ? -1 : 1);
  } else if (command == MenuCommand::confirm) {
    choose(Row(menu_->rows[menu_->selected]));
  } else {
    go_back();
  }
  refresh();
}

void Game::choose(const Row& row) {
  if (row.locked) {
    return sound(MenuSound::refuse);
  }
  if (row.has_steps() || row.kind == RowKind::toggle) {
    return change(row.item, 1);
  }
  if (row.item == Item::back) {
    return go_back();
  }
  sound(MenuSound::confirm);
  switch (row.item) {
    case Item::play:
      return open(campaign_.levels()[campaign_.next_to_play(profile_.finished())].name);
    case Item::level:
      return open(campaign_.levels().at(pages_.back().selected).name);
    case Item::resume:
      return pages_.clear();
    case Item::retry:
      return start_over();
    case Item::next:
      return result_->ends_campaign ? go_to(Screen::ending)
                                    : open(std::string(result_->next_level));
    case Item::watch:
      return is_on(Screen::replay) ? watch(shared_->level, shared_->replay)
                                   : watch(played_->run().source(), *result_->replay);
    case Item::race:
      start(Run(shared_->level));
      return shared_->time ? played_->race(shared_->replay) : void();
    case Item::levels:
      return push(Screen::levels);
    case Item::options:
      return push(Screen::options);
    case Item::keys:
      return push(Screen::keys);
    case Item::buttons:
      return push(Screen::buttons);
    case Item::credits:
      return push(Screen::credits);
    case Item::title:
      return go_to_title();
    case Item::quit:
      return quit();
    case Item::binding:
      rebind_ticks_ = 6 * sim::ticks_per_second;
      return;
    case Item::defaults: {
      Settings settings = settings_;
      if (is_on(Screen::keys)) {
        settings.keys = Bindings::default_keys();
      } else {
        settings.buttons = Bindings::default_buttons();
      }
      return change_settings(settings);
    }
    default:
      return;
  }
}

void Game::change(Item item, int step) {
  Settings settings = settings_;
  adjust(settings, item, step, skins_);
  if (settings != settings_) {
    change_settings(settings);
    sound(MenuSound::change);
  }
}

// Stops the world behind a menu: the results, once the level is finished.
void Game::pause() {
  if (!pages_.empty()) {
    return;
  }
  results_ticks_ = hint_ticks_ = title_ticks_ = 0;
  push(result_ ? Screen::results : Screen::pause);
  if (result_ && result_->medal() != Medal::none) {
    sound(MenuSound::medal);
  }
}

void Game::push(Screen screen) {
  std::size_t selected = 0;
  if (screen == Screen::levels) {
    const bool is_in_level = pages_.front().screen != Screen::title;
    const auto current =
        is_in_level ? campaign_.index_of(played_->run().source().name) : std::nullopt;
    selected = current.value_or(campaign_.next_to_play(profile_.finished()));
  }
  pages_.push_back({screen, selected});
  held_.stop_repeating();
}

void Game::go_to(Screen screen) {
  pages_.clear();
  push(screen);
}

void Game::go_to_title() {
  is_watching_ = false;
  results_ticks_ = rebind_ticks_ = 0;
  go_to(Screen::title);
  refresh();
}

// From a screen with nothing behind it, goes to the row that leaves.
void Game::go_back() {
  sound(MenuSound::back);
  if (is_on(Screen::alert)) {
    alerts_.clear();
  }
  if (pages_.size() > 1 || is_on(Screen::pause) || is_on(Screen::alert)) {
    pages_.pop_back();
  } else {
    pages_.back().selected = menu_->rows.size() - 1;
  }
}

// The level select shows the selected level, and the title the first level playing itself once.
void Game::choose_backdrop() {
  const bool is_preview = is_on(Screen::levels);
  if (!is_preview && (pages_.empty() || pages_.front().screen != Screen::title)) {
    return backdrop_.reset();
  }
  const std::string& name = campaign_.levels().at(is_preview ? pages_.back().selected : 0).name;
  if (backdrop_ && backdrop_->run().source().name == name &&
      backdrop_->run().is_replay() != is_preview) {
    return;
  }
  if (!is_preview) {
    constexpr sim::Ticks until_all_is_still = 3 * sim::ticks_per_second;
    backdrop_.emplace(Run(open_level(assets_, name),
                          with_rest(campaign_replay(assets_, name), until_all_is_still)));
    return;
  }
  backdrop_.emplace(Run(open_level(assets_, name)));
  // A level may start its player in the air.
  for (int tick = 0; tick < sim::ticks_per_second / 2; ++tick) {
    backdrop_->tick({}, CameraMode::fixed, view_size_);
  }
}

void Game::raise_alerts() {
  if (results_ticks_ > 0 || is_watching_) {
    return;
  }
  for (std::string& warning : profile_.take_warnings()) {
    if (pages_.empty() && played_->run().is_replay()) {
      warn(warning);  // Nobody may be there to dismiss an alert.
      continue;
    }
    app::warn(warning);
    alerts_.push_back(std::move(warning));
    if (!is_on(Screen::alert)) {
      push(Screen::alert);
    }
  }
}

// Brings all that follows from the open pages up to date.
void Game::refresh() {
  raise_alerts();
  if (!is_watching_ && !is_on(Screen::replay)) {
    watched_.reset();
  }
  choose_backdrop();
  if (std::exchange(shown_serial_, level_serial()) != level_serial()) {
    effects_.started_over = true;
  }
  if (pages_.empty() || is_watching_) {
    menu_.reset();
    held_.stop_repeating();
  } else {
    menu_ = build_menu(pages_.back().screen, pages_.back().selected, menu_sources());
  }
  changed_ = true;
}

void Game::sound(MenuSound sound) { effects_.menu.push_back(sound); }

MenuSources Game::menu_sources() const {
  return {.campaign = campaign_,
          .profile = profile_,
          .settings = settings_,
          .key_names = key_names_,
          .result = result_,
          .shared = shared_,
          .alerts = alerts_,
          .level_title = run().source().level.title,
          .is_replay = run().is_replay(),
          .has_window = has_window_,
          .uses_gamepad = uses_gamepad_,
          .awaits_control = rebind_ticks_ > 0};
}

}  // namespace cliffhop::app
