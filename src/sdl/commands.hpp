#pragma once

#include "app/game.hpp"
#include "app/options.hpp"
#include "assets/assets.hpp"

// What the command line can ask for. Each throws an Error when it fails.
namespace cliffhop::sdl {

// Runs a game until it wants to quit.
using FrontEnd = void (*)(app::Game& game, const Assets& assets, const app::Options& options);
void play_headless(app::Game& game, const Assets& assets, const app::Options& options);

void play(const Assets& assets, const app::Options& options, FrontEnd front_end);
void check(const Assets& assets, const app::Options& options);
void render(const Assets& assets, const app::Options& options);
void self_test(const Assets& assets);

}  // namespace cliffhop::sdl
