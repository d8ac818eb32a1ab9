#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <string>

#include "base/text.hpp"
#include "level/level.hpp"

namespace cliffhop::test {

inline auto Has(const std::string& text) { return Catch::Matchers::ContainsSubstring(text); }

std::string source_path(std::string_view relative);

// A file under tests/levels/.
std::string fixture(std::string_view relative);
level::Loaded load_fixture(std::string_view relative);

// A file among other people's levels. Skips the test where they are absent.
std::string shared_level(std::string_view relative);

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

// A temporary folder, with a space and an accent in its name.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::string path(std::string_view name) const { return join(folder_, "/", name); }
  std::string write(std::string_view name, std::string_view bytes) const;
  std::string read(std::string_view name) const;

  // Runs a shell script here, with its own profile, no display and dummy sound. The game is on the
  // PATH; $SOURCE and $BUILD name the trees.
  Outcome run(std::string_view script) const;

  // The shell commands that set all that up.
  std::string enter() const;

  // As run(), but the script must succeed. Returns its output.
  std::string output_of(std::string_view script) const;

  // Copies the game and its data to `folder`. Skips the test where the data is compiled in.
  void install(std::string_view folder) const;

  // Skips the test unless these programs are installed.
  void need(std::string_view programs) const;

 private:
  std::string folder_;
};

// A classic course that holding right finishes in about half a second.
inline constexpr std::string_view short_course =
    "0 0 0 78 0 110 0 0\n0 0 0 78 0 110 0 0\n1 1 1 1 1 1 1 1\n";

// Installs the game with a campaign of two levels that holding right finishes, however late the
// machine delivers the keys.
void install_short_campaign(const Scratch& scratch);

}  // namespace cliffhop::test
