// find_routes FOLDER [LEVEL...] writes a replay for each campaign level, or for those named.
#include <print>
#include <span>

#include "app/run.hpp"
#include "base/error.hpp"
#include "search.hpp"

namespace {

using namespace cliffhop;

void write_replay(const Assets& assets, const std::string& name, const std::string& folder) {
  app::Run run(app::open_level(assets, name));
  const auto route = routes::find_route(run.world());
  if (!route) {
    Place{name}.fail("no way was found to finish it unhurt in five minutes. Make it easier.");
  }
  for (const sim::Input input : *route) {
    for (sim::Ticks done = 0; done < routes::step_ticks; ++done) {
      run.tick(input);
    }
  }
  app::Replay replay = *run.recording();
  replay.marks.clear();  // They would be most of the game's data.
  write_file(join(folder, "/", stem_of(name), ".replay"), app::to_text(replay));
  std::println("{}", run.summary());
}

}  // namespace

int main(int count, char** values) {
  const std::span arguments(values, static_cast<std::size_t>(count));
  if (count < 2 || arguments[1][0] == '-') {
    std::println("usage: find_routes FOLDER [LEVEL...]");
    return count == 2 && std::string_view(arguments[1]) == "--help" ? 0 : 2;
  }
  try {
    const Assets assets;
    const std::vector<std::string> named(arguments.begin() + 2, arguments.end());
    for (const std::string& name : named.empty() ? app::campaign(assets) : named) {
      write_replay(assets, name, arguments[1]);
    }
  } catch (const std::exception& error) {
    std::println(stderr, "find_routes: error: {}", error.what());
    return 1;
  }
}
