#pragma once

#include "app/game.hpp"
#include "terminal/input.hpp"

namespace cliffhop::terminal {

// Passes keys to the game. Where the terminal reports no releases, it supplies them: a direction
// is held until another or the stop key, and a jump until its top.
class Keyboard {
 public:
  explicit Keyboard(app::Game& game) : game_(game) {}

  void handle(KeyEvent event);
  void follow(const app::Effects& effects);
  void let_go();

  // Which keys do what during play.
  std::string hint(bool has_releases) const;

 private:
  void hold(std::optional<app::Key>& held, std::optional<app::Key> key);

  app::Game& game_;
  std::optional<app::Key> direction_;
  std::optional<app::Key> jump_;
  sim::Ticks jump_age_ = 0;
};

}  // namespace cliffhop::terminal
