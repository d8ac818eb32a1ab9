// The real mix, as SDL's disk audio driver writes it.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <set>

#include "sdl/audio.hpp"
#include "sdl/cues.hpp"
#include "support.hpp"

namespace cliffhop::test {
namespace {

using Samples = std::vector<float>;
constexpr double samples_a_second = 2.0 * sdl::Audio::rate;

// The driver writes into a pipe, so the mix goes no further ahead than the test has listened.
class Mixer {
 public:
  Mixer() {
    const std::string pipe = scratch_.path("mix");
    REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
    pipe_ = open(pipe.c_str(), O_RDONLY | O_NONBLOCK);
    fcntl(pipe_, F_SETFL, 0);
    fcntl(pipe_, F_SETPIPE_SZ, 4096);
    SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "disk", SDL_HINT_OVERRIDE);
    setenv("SDL_DISKAUDIOFILE", pipe.c_str(), 1);
    setenv("SDL_DISKAUDIODELAY", "0", 1);
    audio.emplace(Assets());
    unsetenv("SDL_DISKAUDIOFILE");
    unsetenv("SDL_DISKAUDIODELAY");
    SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, nullptr, SDL_HINT_OVERRIDE);
    REQUIRE(audio->problem().empty());
    audio->set_volumes(100, 100);
  }
  Mixer(const Mixer&) = delete;
  Mixer& operator=(const Mixer&) = delete;
  ~Mixer() {
    close(pipe_);
    audio.reset();
  }

  Samples listen(double seconds) const {
    Samples samples(static_cast<std::size_t>(seconds * samples_a_second));
    for (auto rest = std::as_writable_bytes(std::span(samples)); !rest.empty();) {
      const ssize_t count = read(pipe_, rest.data(), rest.size());
      if (count <= 0) {
        FAIL("the mix has ended");
      }
      rest = rest.subspan(static_cast<std::size_t>(count));
    }
    return samples;
  }

  std::optional<sdl::Audio> audio;

 private:
  Scratch scratch_;
  int pipe_ = -1;
};

float peak_of(std::span<const float> samples) {
  const auto [least, most] = std::ranges::minmax(samples);
  return std::max(-least, most);
}

double energy_of(const Samples& samples) {
  return std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0);
}

// In seconds, after the first sound.
double longest_hush(const Samples& samples) {
  std::size_t longest = 0;
  std::size_t last_sound = 0;
  for (std::size_t index = 0; index < samples.size(); ++index) {
    last_sound = std::abs(samples[index]) > 0.004F ? index : last_sound;
    longest = std::max(longest, last_sound > 0 ? index - last_sound : 0);
  }
  return static_cast<double>(longest) / samples_a_second;
}

std::set<std::string> stems_in(std::string_view folder) {
  const Assets assets;
  std::set<std::string> stems;
  for (const auto& [name, size] : assets.sizes()) {
    if (name.starts_with(folder)) {
      stems.insert(stem_of(name));
    }
  }
  return stems;
}

// From a module's header: it plays its tune four times, in patterns of 16 beats.
double seconds_of(const std::string& tune) {
  const std::string module = Assets().read(join("music/", tune, ".xm"));
  const int patterns = static_cast<unsigned char>(module[64]) / 4;
  return patterns * 16 * 60.0 / static_cast<unsigned char>(module[78]);
}

void check_that_it_loops(const std::string& tune) {
  CAPTURE(tune);
  Mixer mixer;
  mixer.audio->play_tune(tune);
  const Samples start = mixer.listen(4);
  const Samples middle = mixer.listen(seconds_of(tune) - 5);
  const Samples seam = mixer.listen(2);
  CHECK(peak_of(start) > 0.1);
  CHECK(peak_of(middle) < 0.9);  // So the limiter has had nothing to do.
  CHECK(longest_hush(seam) < 0.005);
  CHECK(peak_of(mixer.listen(3)) > peak_of(start) * 0.7);
}

}  // namespace

TEST_CASE("the title's tune is heard, and loops without a gap") { check_that_it_loops("title"); }

TEST_CASE("every theme's tune is heard, and loops without a gap", "[slow]") {
  for (const std::string_view theme : level::theme_names) {
    check_that_it_loops(std::string(theme));
  }
}

TEST_CASE("every event and theme has a sound, and every sound is used") {
  app::Effects all{.ticks = {{}}};
  for (int effect = 0; effect <= static_cast<int>(sim::Effect::goal_opened); ++effect) {
    all.ticks[0].add(static_cast<sim::Effect>(effect), {});
  }
  for (int sound = 0; sound <= static_cast<int>(app::MenuSound::medal); ++sound) {
    all.menu.push_back(static_cast<app::MenuSound>(sound));
  }
  const auto sounds = sdl::sounds_for(all, {});
  CHECK(std::ranges::to<std::set<std::string>>(sounds) == stems_in("sounds/"));

  std::set<std::string> tunes{std::string(sdl::tune_for(app::Music::menu, {}))};
  for (std::size_t theme = 0; theme < level::theme_names.size(); ++theme) {
    tunes.emplace(sdl::tune_for(app::Music::race, static_cast<level::Theme>(theme)));
  }
  CHECK(tunes == stems_in("music/"));
}

TEST_CASE("a far soldier, and the level behind a menu, are not heard") {
  app::Effects effects{.ticks = {{}}};
  effects.ticks[0].add(sim::Effect::enemy_shot, {5000, 0});
  CHECK(sdl::sounds_for(effects, {}).empty());
  CHECK(sdl::sounds_for(effects, {4900, 0}).size() == 1);
  effects.is_backdrop = true;
  CHECK(sdl::sounds_for(effects, {4900, 0}).empty());
}

TEST_CASE("each effect is heard, and all of them at once over the music do not clip") {
  Mixer mixer;
  for (const std::string& name : stems_in("sounds/")) {
    CAPTURE(name);
    mixer.audio->play_sound(name);
    CHECK(peak_of(mixer.listen(1.2)) > 0.05);
  }
  mixer.audio->play_tune("base");
  mixer.listen(1);
  for (const std::string& name : stems_in("sounds/")) {
    mixer.audio->play_sound(name);
  }
  const Samples din = mixer.listen(1);
  CHECK(peak_of(din) > 0.9);
  CHECK(peak_of(din) < 0.96);
  // A clipped wave stays at its limit; a limited one only touches it.
  CHECK(std::ranges::count_if(din, [](float sample) { return std::abs(sample) > 0.949F; }) < 200);
}

TEST_CASE("a shot does not cut off an explosion") {
  Mixer mixer;
  mixer.audio->play_sound("explosion");
  mixer.listen(0.1);
  for (int shot = 0; shot < 50; ++shot) {
    mixer.audio->play_sound("shot");
  }
  mixer.listen(0.27);
  CHECK(peak_of(mixer.listen(0.05)) > 0.03);
  mixer.listen(0.4);
  CHECK(peak_of(mixer.listen(0.05)) == 0);
}

TEST_CASE("music and effects have their own volumes") {
  const auto energy_at = [](int music, int effects) {
    Mixer mixer;
    mixer.audio->set_volumes(music, effects);
    mixer.audio->play_tune("title");
    mixer.audio->play_sound("finish");
    return energy_of(mixer.listen(2));
  };
  CHECK(energy_at(0, 0) == 0);
  CHECK(energy_at(10, 0) > 0);
  CHECK(energy_at(0, 10) > 0);
  CHECK(energy_at(100, 0) > 10 * energy_at(50, 0));
  CHECK(energy_at(0, 100) > 10 * energy_at(0, 50));
}

TEST_CASE("the committed music and effects are what their sources give") {
  const Scratch scratch;
  scratch.need("make_sound");
  scratch.output_of(R"(mkdir music sounds; make_sound "$SOURCE/tools/sound/scores" .
                       diff -r music "$SOURCE/data/music"; diff -r sounds "$SOURCE/data/sounds")");
  scratch.write("scores/odd.txt", "voice melody reed 40\nchords C\nmelody C4 E4 G4\n");
  CHECK_THAT(scratch.run("make_sound scores .").err, Has("odd.txt:3: a bar has 3 words"));
}

}  // namespace cliffhop::test
