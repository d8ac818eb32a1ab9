// Writes the game's effects, and a tracker module for each score.
#include <print>

#include "base/files.hpp"
#include "base/os.hpp"
#include "base/text.hpp"
#include "effects.hpp"
#include "module.hpp"

int main(int argc, char* argv[]) try {
  using namespace cliffhop;
  if (argc != 3) {
    std::println(stderr, "Usage: make_sound SCORES_FOLDER DATA_FOLDER");
    return 2;
  }
  const std::string scores = argv[1];
  const std::string data = argv[2];
  for (const sound::Effect& effect : sound::effects()) {
    write_file(join(data, "/sounds/", effect.name, ".wav"), sound::to_wav(effect));
  }
  for (const std::string& name : os::list_folder(scores)) {
    if (extension_of(name) == ".txt") {
      const std::string path = join(scores, "/", name);
      write_file(join(data, "/music/", stem_of(name), ".xm"),
                 sound::to_module(sound::read_score(path, DiskFiles().read_text(path))));
    }
  }
} catch (const std::exception& error) {
  std::println(stderr, "make_sound: {}", cliffhop::printable(error.what()));
  return 1;
}
