#include "sdl/audio.hpp"

#include <algorithm>
#include <cmath>

#include "sdl/cues.hpp"

namespace cliffhop::sdl {

// Floats, since whole numbers would clip in the mixer, before the limiter saw them.
Audio::Device::Device() {
  if (!subsystem.started() ||
      Mix_OpenAudioDevice(rate, AUDIO_F32SYS, 2, 1024, nullptr, /*allowed_changes=*/0) != 0) {
    problem = join("no sound (", SDL_GetError(), ").");
    return;
  }
  Mix_SetPostMix(
      [](void* device, Uint8* stream, int size) {
        static_cast<Device*>(device)->limit(
            {reinterpret_cast<float*>(stream), static_cast<std::size_t>(size) / sizeof(float)});
      },
      this);
}

Audio::Device::~Device() {
  if (problem.empty()) {
    Mix_SetPostMix(nullptr, nullptr);
    Mix_CloseAudio();
    Mix_Quit();
  }
}

// Turns the whole mix down at once when it would clip, and back up over about half a second.
void Audio::Device::limit(std::span<float> samples) {
  constexpr float ceiling = 0.95F;
  constexpr float recovery = 2.0F / rate;
  float peak = loudest;
  for (float& sample : samples) {
    gain += (1 - gain) * recovery;
    if (std::abs(sample) * gain > ceiling) {
      gain = ceiling / std::abs(sample);
    }
    sample *= gain;
    peak = std::max(peak, std::abs(sample));
  }
  loudest = peak;
}

Audio::Audio(const Assets& assets) {
  if (!problem().empty()) {
    return;
  }
  for (const auto& [name, size] : assets.sizes()) {
    if (name.starts_with("sounds/")) {
      const int channel = static_cast<int>(sounds_.size());
      Sound& sound = sounds_[stem_of(name)];
      sound.chunk.reset(decoded(Mix_LoadWAV_RW(stream_of(assets.read(name)), 1), name));
      sound.channel = channel;
    } else if (name.starts_with("music/")) {
      // A module is read whole as it is opened.
      tunes_[stem_of(name)].reset(
          decoded(Mix_LoadMUSType_RW(stream_of(assets.read(name)), MUS_MOD, 1), name));
    }
  }
  Mix_AllocateChannels(static_cast<int>(sounds_.size()));
}

void Audio::play(const app::Game& game, const app::Effects& effects) {
  set_volumes(game.settings().music_volume, game.settings().effects_volume);
  play_tune(tune_for(game.music(), game.run().source().level.art.theme));
  for (const std::string_view name : sounds_for(effects, game.player_at(1))) {
    play_sound(name);
  }
}

void Audio::set_volumes(int music, int effects) const {
  if (problem().empty()) {
    // Squared, since that is nearer to how loud it seems.
    const auto level = [](int percent) {
      return (percent * percent * MIX_MAX_VOLUME + 9999) / 10000;
    };
    Mix_VolumeMusic(level(music));
    Mix_Volume(-1, level(effects));
  }
}

void Audio::play_tune(std::string_view name) {
  if (problem().empty() && name != tune_) {
    tune_ = name;
    Mix_PlayMusic(tunes_.at(tune_).get(), /*loops=*/-1);
  }
}

void Audio::play_sound(std::string_view name) const {
  if (problem().empty()) {
    const Sound& sound = sounds_.at(std::string(name));
    Mix_PlayChannel(sound.channel, sound.chunk.get(), /*loops=*/0);
  }
}

}  // namespace cliffhop::sdl
