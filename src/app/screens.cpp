#include "app/screens.hpp"

#include "app/hud.hpp"
#include "app/run.hpp"
#include "base/text.hpp"

namespace cliffhop::app {
namespace {

constexpr auto action_labels = std::to_array<std::string_view>(
    {"Run left", "Run right", "Climb, aim up", "Climb down", "Jump", "Fire", "Restart", "Camera"});
static_assert(action_labels.size() == action_names.size());

std::string capitalised(std::string_view word) {
  std::string text(word);
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') {
    text[0] = static_cast<char>(text[0] - 'a' + 'A');
  }
  return text;
}

void add_action(Menu& menu, Item item, std::string_view label) {
  menu.rows.push_back({.item = item, .label = std::string(label)});
}

Row& add_row(Menu& menu, Item item, std::string_view label, RowKind kind, std::string_view value,
             std::string_view detail = "") {
  add_action(menu, item, label);
  Row& row = menu.rows.back();
  row.kind = kind;
  row.value = value;
  row.detail = detail;
  return row;
}

void add_toggle(Menu& menu, Item item, std::string_view label, bool on, std::string_view detail) {
  add_row(menu, item, label, RowKind::toggle, on ? "On" : "Off", detail).fraction = on ? 1 : 0;
}

void add_slider(Menu& menu, Item item, std::string_view label, int percent) {
  add_row(menu, item, label, RowKind::slider, join(percent, "%")).fraction = percent / 100.0;
}

void add_fact(Menu& menu, std::string_view label, std::string_view value) {
  menu.facts.push_back({std::string(label), std::string(value)});
}

struct Totals {
  std::size_t finished = 0;
  std::size_t timed = 0;
  std::size_t gold = 0;
  sim::Ticks time = 0;
};

Totals totals_of(const MenuSources& from) {
  Totals totals;
  const auto& levels = from.campaign.levels();
  for (std::size_t index = 0; index < levels.size(); ++index) {
    if (!from.profile.finished().contains(levels[index].name)) {
      continue;
    }
    ++totals.finished;
    if (const Record* const best = from.profile.record(from.campaign.layout(index))) {
      ++totals.timed;
      totals.gold += best->time <= levels[index].par ? 1U : 0U;
      totals.time += std::min(best->time, longest_replay);
    }
  }
  return totals;
}

void fill_title(Menu& menu, const MenuSources& from) {
  menu.title = "Cliffhop";
  menu.subtitle = "A platform game against the clock";
  const LevelNames& finished = from.profile.finished();
  const CampaignLevel& next = from.campaign.levels().at(from.campaign.next_to_play(finished));
  const bool continues = !finished.empty() && !finished.contains(next.name);
  add_row(menu, Item::play, continues ? "Continue" : "Play", RowKind::action, "",
          continues ? "Next: " + next.title : "");
  add_action(menu, Item::levels, "Levels");
  add_action(menu, Item::options, "Options");
  add_action(menu, Item::credits, "Credits");
  add_action(menu, Item::quit, "Quit");
}

void add_level(Menu& menu, std::size_t index, const MenuSources& from) {
  const CampaignLevel& level = from.campaign.levels()[index];
  Row& row = add_row(menu, Item::level, level.title, RowKind::level, "");
  if (!from.campaign.is_open(index, from.profile.finished())) {
    row.locked = true;
    row.detail = join("Finish ", from.campaign.levels()[index - 1].title, " to open this level.");
    return;
  }
  row.detail = join(level.blurb, level.blurb.empty() ? "" : "\n", "Gold ", exact_time(level.par),
                    ", silver ", exact_time(silver_time(level.par)), ".");
  const std::string& layout = from.campaign.layout(index);
  if (const Record* const best = from.profile.record(layout)) {
    row.value = exact_time(best->time);
    row.medal = medal_for(best->time, level.par);
    row.detail += best->score > 0 ? join(" Best score ", best->score, ".") : "";
  } else if (const Record* const old = from.profile.earlier_record(level.name, layout)) {
    row.detail += join(" Your ", exact_time(old->time), " was on an earlier version.");
  }
}

void fill_levels(Menu& menu, const MenuSources& from) {
  const std::size_t count = from.campaign.levels().size();
  const Totals totals = totals_of(from);
  menu.title = "Levels";
  menu.subtitle = join(totals.finished, " of ", count, " finished, ", totals.gold, " gold");
  for (std::size_t index = 0; index < count; ++index) {
    add_level(menu, index, from);
  }
}

void fill_options(Menu& menu, const MenuSources& from) {
  static constexpr auto camera_details = std::to_array<std::string_view>(
      {"Always centred on you.", "Moves once you leave the middle.", "Glides after you."});
  const Settings& now = from.settings;
  menu.title = "Options";
  add_slider(menu, Item::music_volume, "Music", now.music_volume);
  add_slider(menu, Item::effects_volume, "Effects", now.effects_volume);
  add_row(menu, Item::camera, "Camera", RowKind::choice, capitalised(camera_name(now.camera)),
          camera_details.at(static_cast<std::size_t>(now.camera)));
  add_toggle(menu, Item::ghost, "Ghost", now.ghost, "Race your best run.");
  if (from.has_window) {
    add_row(menu, Item::skin, "Skin", RowKind::choice, capitalised(now.skin));
    add_toggle(menu, Item::full_screen, "Full screen", now.full_screen, "Also Alt+Enter or F11.");
    add_row(menu, Item::frame_limit, "Frame limit", RowKind::choice,
            now.frame_limit > 0 ? join(now.frame_limit) : "Display",
            "Fewer frames save power. The game's speed stays the same.");
  }
  add_action(menu, Item::keys, "Keyboard");
  add_action(menu, Item::buttons, "Gamepad");
  add_action(menu, Item::back, "Back");
}

void fill_bindings(Menu& menu, const MenuSources& from) {
  const bool is_keys = menu.screen == Screen::keys;
  const Bindings& bindings = is_keys ? from.settings.keys : from.settings.buttons;
  menu.title = is_keys ? "Keyboard" : "Gamepad";
  menu.subtitle = is_keys ? "Esc always pauses" : "Start always pauses, and the left stick steers";
  for (std::size_t index = 0; index < action_labels.size(); ++index) {
    add_row(menu, Item::binding, action_labels.at(index), RowKind::binding,
            name_controls(bindings.controls(static_cast<Action>(index)), from.key_names),
            "An action keeps its last two. Give the same one twice to have only that.");
  }
  add_action(menu, Item::defaults, "Reset to defaults");
  add_action(menu, Item::back, "Back");
  if (from.awaits_control) {
    menu.rows.at(menu.selected).value = is_keys ? "Press a key" : "Press a button";
  }
}

void fill_credits(Menu& menu) {
  menu.title = "Credits";
  menu.text.emplace_back(
      "The code, levels, art and music are Cliffhop's own, under the MIT licence. It is built "
      "with:");
  add_fact(menu, "Window and input", "SDL2");
  add_fact(menu, "Pictures", "SDL2_image, stb_image");
  add_fact(menu, "Sound", "SDL2_mixer, libxmp");
  add_fact(menu, "Text", "SDL2_ttf, FreeType");
  add_fact(menu, "Font", "DejaVu Sans");
  add_fact(menu, "Level files", "nlohmann-json, pugixml, zlib, zstd");
  add_fact(menu, "Linux terminals", "ncurses");
  add_action(menu, Item::back, "Back");
}

void fill_pause(Menu& menu, const MenuSources& from) {
  menu.title = "Paused";
  menu.subtitle = displayable(from.level_title);
  add_action(menu, Item::resume, "Resume");
  if (!from.is_replay) {
    add_action(menu, Item::retry, "Restart");
    add_action(menu, Item::options, "Options");
    add_action(menu, Item::levels, "Levels");
    add_action(menu, Item::title, "Title screen");
  }
  add_action(menu, Item::quit, "Quit");
}

std::string verdict(const Result& result) {
  if (!result.previous) {
    return "Finished!";
  }
  const sim::Ticks lost = result.time - result.previous->time;
  return lost < 0    ? join("New best, by ", exact_time(-lost), "!")
         : lost == 0 ? "Level with your best"
                     : join(exact_time(lost), " behind your best");
}

void fill_results(Menu& menu, const MenuSources& from) {
  const Result& result = *from.result;
  const Record& best = *from.profile.record(result.layout);
  menu.title = displayable(result.title);
  menu.subtitle = verdict(result);
  menu.medal = result.medal();
  add_fact(menu, "Time", exact_time(result.time));
  add_fact(menu, "Best", exact_time(best.time));
  if (menu.medal == Medal::bronze) {
    add_fact(menu, "Silver", exact_time(silver_time(*result.par)));
  } else if (result.par) {
    add_fact(menu, "Gold", exact_time(*result.par));
  }
  if (best.score > 0) {
    add_fact(menu, "Score",
             join(result.score, result.score < best.score ? join(" (best ", best.score, ")") : ""));
  }
  if (result.ends_campaign || !result.next_level.empty()) {
    add_action(menu, Item::next, result.ends_campaign ? "Continue" : "Next level");
  }
  add_action(menu, Item::retry, "Retry");
  if (result.replay) {
    const std::string path = from.profile.best_replay_path(result.layout);
    add_row(menu, Item::watch, "Watch replay", RowKind::action, "",
            path.empty() ? "" : displayable("Your best runs are in " + folder_of(path)));
  }
  add_action(menu, Item::levels, "Levels");
  add_action(menu, Item::title, "Title screen");
}

void fill_replay(Menu& menu, const MenuSources& from) {
  const SharedRun& shared = *from.shared;
  menu.title = displayable(shared.level.level.title);
  menu.subtitle = displayable(shared.file_name);
  for (const std::string& warning : shared.warnings) {
    menu.text.push_back(displayable(capitalised(warning)));
  }
  add_fact(menu, "This run", shared.time ? exact_time(*shared.time) : "Unfinished");
  if (const Record* const best = from.profile.record(shared.level.hash)) {
    add_fact(menu, "Your best", exact_time(best->time));
  }
  add_action(menu, Item::race, shared.time ? "Race this run" : "Play this level");
  add_action(menu, Item::watch, "Watch again");
  add_action(menu, Item::back, "Back");
}

void fill_ending(Menu& menu, const MenuSources& from) {
  const std::size_t count = from.campaign.levels().size();
  const Totals totals = totals_of(from);
  menu.title = "The last cliff";
  menu.subtitle = "Thank you for playing";
  menu.medal = totals.gold == count       ? Medal::gold
               : totals.finished == count ? Medal::silver
                                          : Medal::bronze;
  menu.text.emplace_back("The sky is quiet again. It is one long hop home to the meadow.");
  menu.text.emplace_back(totals.gold == count       ? "Only your own ghosts are left to beat."
                         : totals.finished == count ? "There is still gold in those hills."
                                                    : "Some cliffs are still waiting for you.");
  add_fact(menu, "Levels", join(totals.finished, " of ", count));
  add_fact(menu, "Gold medals", join(totals.gold, " of ", count));
  if (totals.timed == count) {
    add_fact(menu, "Best times together", exact_time(totals.time));
  }
  add_action(menu, Item::credits, "Credits");
  add_action(menu, Item::levels, "Levels");
  add_action(menu, Item::title, "Title screen");
}

void fill_alert(Menu& menu, const MenuSources& from) {
  menu.title = "About your save";
  for (const std::string& alert : from.alerts) {
    menu.text.push_back(displayable(alert));
  }
  add_action(menu, Item::back, "OK");
}

std::string hint_for(const Menu& menu, const MenuSources& from) {
  const std::string_view confirm = from.uses_gamepad ? "A" : "Enter";
  if (menu.awaits_control) {
    return from.uses_gamepad ? "Start cancels" : "Esc cancels";
  }
  const Row& row = menu.rows[menu.selected];
  const std::string_view verb = row.kind == RowKind::level    ? " plays"
                                : row.kind == RowKind::action ? " selects"
                                                              : " changes";
  std::string hint = row.has_steps() ? "Left and right change" : join(confirm, verb);
  if (menu.screen == Screen::results) {
    const Bindings& bindings = from.uses_gamepad ? from.settings.buttons : from.settings.keys;
    hint +=
        join(", ", name_controls(bindings.controls(Action::restart), from.key_names), " retries");
  } else if (menu.screen != Screen::title && menu.screen != Screen::ending) {
    hint += join(", ", from.uses_gamepad ? "B" : "Esc",
                 menu.screen == Screen::pause ? " resumes" : " goes back");
  }
  return hint;
}

}  // namespace

std::string name_controls(std::span<const Control> controls, const KeyNames& key_names) {
  std::string text;
  for (const Control control : controls) {
    const Key* const key = std::get_if<Key>(&control);
    const std::string local = key != nullptr && key_names ? key_names(*key) : "";
    text += join(text.empty() ? "" : " or ", local.empty() ? control_name(control) : local);
  }
  return text;
}

Menu build_menu(Screen screen, std::size_t selected, const MenuSources& from) {
  Menu menu{.screen = screen, .selected = selected, .awaits_control = from.awaits_control};
  // clang-format off
  switch (screen) {
    case Screen::title: fill_title(menu, from); break;
    case Screen::levels: fill_levels(menu, from); break;
    case Screen::options: fill_options(menu, from); break;
    case Screen::keys:
    case Screen::buttons: fill_bindings(menu, from); break;
    case Screen::credits: fill_credits(menu); break;
    case Screen::pause: fill_pause(menu, from); break;
    case Screen::results: fill_results(menu, from); break;
    case Screen::replay: fill_replay(menu, from); break;
    case Screen::ending: fill_ending(menu, from); break;
    case Screen::alert: fill_alert(menu, from); break;
  }
  // clang-format on
  menu.selected = std::min(selected, menu.rows.size() - 1);
  menu.hint = hint_for(menu, from);
  return menu;
}

}  // namespace cliffhop::app
