#pragma once

#include <SDL_mixer.h>

#include <atomic>
#include <map>

#include "app/game.hpp"
#include "sdl/handles.hpp"

namespace cliffhop::sdl {

// Music and effects. Without an audio device it is silent, and problem() says why.
class Audio {
 public:
  // The mix is in stereo floats.
  static constexpr int rate = 44100;

  explicit Audio(const Assets& assets);
  const std::string& problem() const { return device_.problem; }

  // Keeps to the game's tune and volumes, and plays what has just happened.
  void play(const app::Game& game, const app::Effects& effects);

  // In percent.
  void set_volumes(int music, int effects) const;

  // By the stem of a name in data/music or data/sounds. A tune that is playing plays on.
  void play_tune(std::string_view name);
  void play_sound(std::string_view name) const;

  // The largest sample so far, from 0 to 1.
  float loudest() const { return device_.loudest; }

 private:
  struct Device {
    Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    void limit(std::span<float> samples);

    Subsystem subsystem{SDL_INIT_AUDIO};
    std::string problem;
    float gain = 1;
    std::atomic<float> loudest = 0;
  };

  struct Sound {
    std::unique_ptr<Mix_Chunk, Release<Mix_FreeChunk>> chunk;
    int channel = 0;  // Its own, so that no effect cuts off another.
  };

  Device device_;
  std::map<std::string, Sound> sounds_;
  std::map<std::string, std::unique_ptr<Mix_Music, Release<Mix_FreeMusic>>> tunes_;
  std::string tune_;
};

}  // namespace cliffhop::sdl
