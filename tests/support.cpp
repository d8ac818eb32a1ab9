#include "support.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>

#include "assets/assets.hpp"

namespace cliffhop::test {
namespace fs = std::filesystem;

std::string source_path(std::string_view relative) { return join(SOURCE_DIR, "/", relative); }

std::string fixture(std::string_view relative) {
  return source_path(join("tests/levels/", relative));
}

level::Loaded load_fixture(std::string_view relative) {
  return level::load(DiskFiles(), fixture(relative), Assets());
}

std::string shared_level(std::string_view relative) {
  std::string path = source_path(join("../shared/levels/", relative));
  if (!fs::exists(path)) {
    SKIP("../shared/levels is absent");
  }
  return fs::canonical(path);
}

Scratch::Scratch() : folder_(fs::temp_directory_path() / "cliffhop tést XXXXXX") {
  REQUIRE(mkdtemp(folder_.data()) != nullptr);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::string Scratch::write(std::string_view name, std::string_view bytes) const {
  fs::create_directories(folder_of(path(name)));
  std::FILE* const file = std::fopen(path(name).c_str(), "wb");
  REQUIRE(file != nullptr);
  std::fwrite(bytes.data(), 1, bytes.size(), file);
  REQUIRE(std::fclose(file) == 0);
  return path(name);
}

std::string Scratch::read(std::string_view name) const { return DiskFiles().read(path(name)); }

std::string Scratch::enter() const {
  setenv("SCRATCH", folder_.c_str(), 1);
  setenv("SOURCE", SOURCE_DIR, 1);
  setenv("BUILD", BINARY_DIR, 1);
  return R"(cd "$SCRATCH" && unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER &&
      export PATH="$BUILD:$PATH" XDG_DATA_HOME="$SCRATCH/profile" XDG_RUNTIME_DIR="$SCRATCH" \
      XDG_CONFIG_HOME="$SCRATCH/profile" DBUS_SESSION_BUS_ADDRESS=disabled: \
      SDL_AUDIODRIVER=dummy QT_QPA_PLATFORM=offscreen)";
}

Outcome Scratch::run(std::string_view script) const {
  write(".script", script);
  const int status = std::system((enter() + " && sh -e .script </dev/null >.out 2>.err").c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".err")};
}

std::string Scratch::output_of(std::string_view script) const {
  const Outcome outcome = run(script);
  INFO(script << "\n" << outcome.out << outcome.err);
  REQUIRE(outcome.status == 0);
  return outcome.out;
}

void Scratch::install(std::string_view folder) const {
  if (!fs::exists(BINARY_DIR "/data/index.txt")) {
    SKIP("the data is compiled in");
  }
  output_of(join("to='", folder, R"('; mkdir "$to"; cp -r "$BUILD/cliffhop" "$BUILD/data" "$to")"));
}

void Scratch::need(std::string_view programs) const {
  if (run(join("for program in ", programs, "; do command -v $program; done")).status != 0) {
    SKIP("needs " << programs);
  }
}

void install_short_campaign(const Scratch& scratch) {
  scratch.install("game");
  scratch.write("game/data/campaign.txt", "one.map 60 First\ntwo.map 60 Second\n");
  scratch.write("game/data/levels/one.map", short_course);
  scratch.write("game/data/levels/two.map", join(short_course, "1 1 1 1 1 1 1 1\n"));
  scratch.write("game/data/replays/one.replay", "40 right\n");
  scratch.output_of(R"(cd game/data; rm index.txt
                       { find . -type f -printf '%s %P\n'; echo end; } >../index; mv ../index index.txt)");
}

}  // namespace cliffhop::test
