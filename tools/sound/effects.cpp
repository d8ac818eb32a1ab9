// The sound effects, in the manner of an 8-bit console.
#include "effects.hpp"

#include "signal.hpp"

namespace sound {
namespace {

constexpr int wav_rate = 22050;

// Loudness moves in steps, as on those consoles; the repeats zip to a tenth.
constexpr double loudness_steps = 8;

// Notes of one length and loudness; the last rings on for `tail` seconds.
std::vector<Glide> jingle(Wave wave, double level, double seconds, double tail,
                          std::initializer_list<double> pitches) {
  std::vector<Glide> glides;
  for (const double hertz : pitches) {
    glides.push_back({wave, seconds, hertz, hertz, level, level * 0.6});
  }
  glides.back().seconds = tail;
  glides.back().to_level = 0;
  return glides;
}

double height_of(Wave wave, double phase, double noise) {
  switch (wave) {
    case Wave::square:
      return phase < 0.5 ? 1 : -1;
    case Wave::pulse:
      return phase < 0.25 ? 1.2 : -0.4;  // Its mean is zero, so it starts without a thump.
    case Wave::triangle:
      return std::round(std::abs(phase - 0.5) * 16 - 4) / 3;
    case Wave::noise:
      break;
  }
  return noise;
}

}  // namespace

std::vector<Effect> effects() {
  using enum Wave;
  return {
      {"jump", {{pulse, 0.15, 260, 700, 0.6}}},
      {"land", {{triangle, 0.07, 150, 55, 0.7}}},
      {"bounce", {{triangle, 0.05, 220, 110, 1, 1}, {triangle, 0.22, 130, 780}}},
      {"shot", {{pulse, 0.11, 1400, 280, 0.6}}},
      {"enemy-shot", {{square, 0.12, 620, 150, 0.4}}},
      {"hit", {{noise, 0.03, 7000, 5000, 0.7, 0.6}, {square, 0.06, 330, 160, 0.5}}},
      {"explosion", {{noise, 0.06, 5000, 2500, 1, 1}, {noise, 0.5, 2200, 250}}},
      {"hurt", {{noise, 0.04, 3000, 2000, 0.8, 0.8}, {pulse, 0.22, 420, 110, 0.9}}},
      {"fall", {{square, 0.12, 560, 400, 0.6, 0.4}, {square, 0.33, 440, 70, 0.6}}},
      {"splash", {{noise, 0.05, 900, 4000, 0.4, 0.7}, {noise, 0.25, 5000, 2500, 0.6}}},
      {"ricochet", {{noise, 0.03, 6000, 3000, 0.25}}},
      {"crack", {{noise, 0.05, 1500, 900, 0.5}, {noise, 0.05, 1800, 900, 0.5}}},
      {"shatter", {{pulse, 0.03, 2200, 1800, 0.4}, {noise, 0.14, 4000, 900, 0.6}}},
      {"button", {{square, 0.03, 441, 441, 0.5}, {square, 0.06, 882, 882, 0.5}}},
      {"door", {{noise, 0.4, 300, 700, 0.7, 0.1}}},
      {"teleport", jingle(triangle, 0.8, 0.035, 0.14, {392, 784, 523, 1047, 659, 1319, 1568})},
      {"checkpoint", jingle(square, 0.45, 0.07, 0.28, {784, 988, 1319})},
      {"message", jingle(triangle, 0.6, 0.05, 0.08, {660, 880})},
      {"wave", jingle(pulse, 0.6, 0.11, 0.25, {440, 330, 440, 330, 587})},
      {"finish", jingle(square, 0.55, 0.09, 0.5, {523, 659, 784, 1047, 784, 1047})},
      {"medal", jingle(pulse, 0.6, 0.06, 0.4, {1047, 1319, 1568, 1319, 1568, 2093})},
      {"move", {{pulse, 0.04, 882, 882, 0.4}}},
      {"accept", jingle(pulse, 0.55, 0.05, 0.13, {659, 988})},
      {"back", jingle(pulse, 0.5, 0.05, 0.11, {494, 330})},
      {"refuse", jingle(square, 0.45, 0.08, 0.14, {147, 110})},
  };
}

std::string to_wav(const Effect& effect) {
  std::string samples;
  Noise noise;
  double held_noise = noise.next();
  double phase = 0;
  for (const Glide& glide : effect.glides) {
    const int count = static_cast<int>(glide.seconds * wav_rate) / 2 * 2;
    for (int index = 0; index < count; ++index) {
      const double progress = 1.0 * index / count;
      phase += glide.from_hertz * std::pow(glide.to_hertz / glide.from_hertz, progress) / wav_rate;
      if (phase >= 1) {
        phase -= 1;
        held_noise = noise.next();
      }
      const double level = std::lerp(glide.from_level, glide.to_level,
                                     std::round(progress * loudness_steps) / loudness_steps);
      samples += static_cast<char>(
          std::lround(128 + 36 * level * height_of(glide.wave, phase, held_noise)));
    }
  }
  const std::string mono_pcm = little_endian(1, 2) + little_endian(1, 2) +
                               little_endian(wav_rate, 4) + little_endian(wav_rate, 4) +
                               little_endian(1, 2) + little_endian(8, 2);
  return "RIFF" + little_endian(36 + samples.size(), 4) + "WAVEfmt " + little_endian(16, 4) +
         mono_pcm + "data" + little_endian(samples.size(), 4) + samples;
}

}  // namespace sound
