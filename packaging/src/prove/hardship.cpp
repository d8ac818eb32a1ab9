#include "prove/hardship.hpp"

#include <stdexcept>

namespace ship {

HardshipText describe(Hardship hardship) {
  switch (hardship) {
    case Hardship::started_elsewhere:
      return {"R1", "starts from another working folder (on Linux, through a symlink)",
              "find data from SDL_GetBasePath(), or give the game a working folder in ship.toml"};
    case Hardship::odd_names:
      return {"R2", "runs from paths with spaces and non-ASCII letters",
              "keep paths in UTF-8, and open files with SDL_RWFromFile() or wide paths"};
    case Hardship::read_only:
      return {"R3", "runs from a read-only folder", "write only under SDL_GetPrefPath()"};
    case Hardship::no_audio:
      return {"R5-audio", "runs with no audio device",
              "carry on in silence when audio cannot be opened, or put \"audio\" in `needs` in "
              "ship.toml"};
    case Hardship::no_opengl:
      return {"R5-gpu", "runs with no GPU and no OpenGL",
              "do not demand SDL_RENDERER_ACCELERATED, or put \"opengl\" in `needs` in ship.toml"};
    case Hardship::decimal_comma:
      return {"R10", "runs the same in a decimal-comma locale",
              "read and write numbers with std::from_chars and std::to_chars, or keep LC_NUMERIC "
              "at \"C\""};
  }
  throw std::logic_error("unknown hardship");
}

Diagnosis diagnose(const Hardships& hardships,
                   const std::function<Failure(const Hardships&)>& trial) {
  const Failure with_all = trial(hardships);
  if (!with_all) {
    return {.withstood = hardships};
  }
  if (const Failure with_none = hardships.empty() ? with_all : trial({})) {
    return {.failure = with_none};
  }
  Diagnosis diagnosis;
  for (const Hardship hardship : hardships) {
    if (const Failure alone = trial({hardship})) {
      diagnosis.blamed[hardship] = *alone;
    } else {
      diagnosis.withstood.insert(hardship);
    }
  }
  if (diagnosis.blamed.empty()) {
    return {.failure = "only sometimes, or only with all of the R checks' conditions at once, " +
                       *with_all};
  }
  return diagnosis;
}

}  // namespace ship
