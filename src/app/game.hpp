#pragma once

#include <utility>

#include "app/effects.hpp"
#include "app/held.hpp"
#include "app/hud.hpp"
#include "app/pacer.hpp"
#include "app/screens.hpp"
#include "app/stage.hpp"

namespace cliffhop::app {

// The whole game, for a front end to drive and draw. A front end's loop is:
//
//   wait for input, for at most seconds_to_wait(); pass it to press() and release();
//   play what advance() returns; if take_changed(), draw; stop once wants_to_quit().
//
// game.cpp has time and the world, game_input.cpp the controls, and game_menus.cpp the screens.
class Game {
 public:
  // Starts in `run`, or at the title without one. A replay quits the game at its end.
  explicit Game(const Assets& assets, std::optional<Run> run = {}, Profile profile = {},
                std::optional<CameraMode> camera = {});

  // Driving it.

  // Bindings, menu keys, their repeat and rebinding all follow from these. A press counts for a
  // tick however soon it is released, and pressing what is already held does nothing.
  void press(Control control);
  void release(Control control);
  void command(MenuCommand command);
  void toggle_full_screen();
  void go_to_title();

  // For a mouse. A click chooses the selected row, or moves its choice or slider by `step`. The
  // wheel moves those too, and otherwise the selection.
  void point_at(std::size_t row);
  void click(int step);
  void scroll(bool upward);

  // Pauses play, but not a replay, and releases every control.
  void lose_focus();

  // Runs the ticks that are due `seconds` after the last call, and reloads an edited level.
  Effects advance(double seconds);

  // One tick, with `input` added to the controls that are held.
  Effects tick(sim::Input input = {});

  // Opens a level, or a .replay file. One that fails to load leaves all as it was, with a notice.
  void open(const std::string& name_or_path);
  void reload_if_changed();
  void warn(const std::string& message);
  void notify(std::string_view message);
  void quit() { wants_to_quit_ = true; }

  void set_view_size(Vec units) { view_size_ = units; }
  void set_key_names(KeyNames names);

  // Leaves out the options that only a window has.
  void set_windowless();

  // Reading it.

  // Nothing while the world has the screen to itself.
  const std::optional<Menu>& menu() const { return menu_; }
  Hud hud() const;
  const Settings& settings() const { return settings_; }
  Music music() const;
  bool is_paused() const { return menu_ && pages_.front().screen == Screen::pause; }
  bool is_playing() const { return !menu_ && !run().is_replay(); }
  bool shows_hitboxes() const { return shows_hitboxes_; }
  bool wants_to_quit() const { return wants_to_quit_; }

  // The chosen skin's name among the assets.
  std::string skin_asset() const;

  // The world to draw. There always is one: menus have a level behind them.
  const Run& run() const { return stage().run(); }

  // Changes when the level does, so that a front end knows to load its art again.
  int level_serial() const { return stage().serial(); }

  // How far the present is between the last two ticks: 0 at the earlier and 1 at the later.
  double blend() const { return is_moving() ? pacer_.blend() : 1; }
  Vec player_at(double blend) const { return stage().player_at(blend); }
  sim::Box view_at(double blend) const { return stage().view_at(blend, view_size_); }

  // The run being raced, with its position blended; nothing when there is none to show.
  std::optional<sim::Player> ghost_at(double blend) const;

  // Whether the world on show is running, so that every frame differs.
  bool is_moving() const;

  // Whether anything to be drawn has changed since the last call.
  bool take_changed() { return std::exchange(changed_, false) || is_moving(); }

  // Until advance() has something to do, unless input comes first.
  double seconds_to_wait() const;

  // The level that was last played, or the replay that the game started in; null before any.
  const Run* last_run() const { return played_ ? &played_->run() : nullptr; }

 private:
  struct Page {
    Screen screen = Screen::title;
    std::size_t selected = 0;
  };

  const Stage& stage() const;
  bool is_busy() const;
  void run_tick(sim::Input input);
  void tick_timers();
  void tick_played(sim::Input input);
  const sim::Events& tick_stage(Stage& ticked, sim::Input input);
  void start(Run run);
  void start_over();
  void race_best_run();
  void finish(const sim::Events& events);
  std::string controls_hint() const;
  void watch(const OpenLevel& level, const Replay& replay);
  void stop_watching();
  void open_shared(const std::string& path);
  void show_warnings_of(const Run& run);

  void press_in_world(Control control);
  void press_in_menu(Control control);
  void rebind(Control control);
  void change_settings(const Settings& settings);

  void pause();
  void push(Screen screen);
  void go_to(Screen screen);
  void go_back();
  void choose(const Row& row);
  void change(Item item, int step);
  void choose_backdrop();
  void raise_alerts();
  void refresh();
  void sound(MenuSound sound);
  bool is_on(Screen screen) const { return !pages_.empty() && pages_.back().screen == screen; }
  MenuSources menu_sources() const;

  const Assets& assets_;
  Campaign campaign_;
  Profile profile_;
  Settings settings_;
  std::vector<std::string> skins_;
  KeyNames key_names_;
  bool has_window_ = true;
  Vec view_size_{1280, 720};

  // The first of these that exists is on show.
  std::optional<Stage> watched_;
  std::optional<Stage> backdrop_;
  std::optional<Stage> played_;
  bool is_watching_ = false;
  int shown_serial_ = 0;
  std::optional<Result> result_;     // Of the level that was just finished.
  std::optional<SharedRun> shared_;  // The replay that was last dropped on the window.

  std::vector<Page> pages_;  // The open menus, innermost last.
  std::optional<Menu> menu_;
  std::vector<std::string> alerts_;
  std::string notice_;

  Held held_;
  bool uses_gamepad_ = false;
  Pacer pacer_;
  Effects effects_;
  double seconds_since_reload_ = 0;

  // Ticks left.
  sim::Ticks notice_ticks_ = 0;
  sim::Ticks hint_ticks_ = 0;
  sim::Ticks title_ticks_ = 0;
  sim::Ticks results_ticks_ = 0;
  sim::Ticks rebind_ticks_ = 0;

  bool was_busy_ = true;
  bool changed_ = true;
  bool shows_hitboxes_ = false;
  bool wants_to_quit_ = false;
};

}  // namespace cliffhop::app
