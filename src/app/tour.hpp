#pragma once

#include "app/game.hpp"

// Steers a game to its screens as a player would, for pictures and the self-test.
namespace cliffhop::app {

inline constexpr auto toured_screens =
    std::to_array<std::pair<std::string_view, Screen>>({{"pause", Screen::pause},
                                                        {"results", Screen::results},
                                                        {"ending", Screen::ending},
                                                        {"title", Screen::title},
                                                        {"levels", Screen::levels},
                                                        {"options", Screen::options},
                                                        {"keys", Screen::keys},
                                                        {"buttons", Screen::buttons},
                                                        {"credits", Screen::credits}});

std::optional<Screen> screen_named(std::string_view name);

// Moves to the open menu's row for `item`, and confirms it.
void choose_row(Game& game, Item item);

// Plays a campaign level with its own replay's keys, as far as its results.
void finish_level(Game& game, const Assets& assets, const std::string& name);

// The pause and the results are those of the campaign level `name`.
void visit(Game& game, const Assets& assets, Screen screen, const std::string& name);

}  // namespace cliffhop::app
