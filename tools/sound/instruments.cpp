// The instruments: a few cycles of a wave under an envelope, and a small drum kit.
#include "instruments.hpp"

#include <algorithm>

#include "signal.hpp"

namespace sound {
namespace {

using Samples = std::vector<std::int8_t>;
using Harmonics = std::initializer_list<double>;

constexpr std::size_t cycle = 64;
constexpr double drum_rate = 16726;

// Starts bright and mellows over `cycles` cycles, as a plucked string does; the last one loops.
Samples tone(Harmonics harmonics, std::size_t cycles = 1) {
  std::vector<double> heights(cycle * cycles);
  double peak = 0;
  for (std::size_t index = 0; index < heights.size(); ++index) {
    const std::size_t age = index / cycle;
    const double mellowing = 1 - 0.45 * static_cast<double>(age) / static_cast<double>(cycles);
    double number = 0;
    for (const double strength : harmonics) {
      heights[index] += strength * std::pow(mellowing, number) *
                        sine((number + 1) * static_cast<double>(index) / cycle);
      ++number;
    }
    peak = std::max(peak, std::abs(heights[index]));
  }
  Samples samples;
  for (const double height : heights) {
    samples.push_back(static_cast<std::int8_t>(std::lround(height / peak * 120)));
  }
  return samples;
}

// A skin whose pitch drops as it dies away, with `rattle` parts of noise.
Samples drum(double seconds, double from_hertz, double to_hertz, double rattle) {
  Samples samples;
  Noise noise;
  double cycles = 0;
  const int count = static_cast<int>(seconds * drum_rate);
  for (int index = 0; index < count; ++index) {
    const double left = 1 - 1.0 * index / count;
    cycles += std::lerp(to_hertz, from_hertz, std::pow(left, 5)) / drum_rate;
    const double height = std::lerp(left * sine(cycles), left * noise.next(), rattle);
    const long step = rattle > 0 ? 12 : 2;  // Noise hides coarse steps, which zip better.
    samples.push_back(
        static_cast<std::int8_t>(std::lround(height * 120 / static_cast<double>(step)) * step));
  }
  return samples;
}

// Differences of noise, which keep only its hiss.
Samples hiss(std::size_t count) {
  Samples samples;
  Noise noise;
  for (double last = 0; samples.size() < count;) {
    const double height = noise.next();
    samples.push_back(static_cast<std::int8_t>((height - last) * 40));
    last = height;
  }
  return samples;
}

std::vector<Instrument> make_instruments() {
  const std::vector<Corner> sung{{0, 64}, {8, 50}, {14, 0}};
  const std::vector<Corner> blown{{0, 24}, {3, 64}, {14, 52}, {26, 0}};
  const std::vector<Corner> swelling{{0, 24}, {14, 64}, {44, 0}};
  const std::vector<Corner> picked{{0, 64}, {6, 46}, {9, 0}};
  const std::vector<Corner> plucked{{0, 64}, {4, 36}, {12, 14}, {30, 0}};
  const std::vector<Corner> ringing{{0, 64}, {8, 40}, {36, 18}, {110, 0}};
  const Harmonics saw{1, 0.5, 0.33, 0.25, 0.2, 0.15, 0.1, 0.07, 0.04};
  const Samples cymbal = hiss(3000);
  return {
      {"square", tone({1, 0, 0.33, 0, 0.18, 0, 0.1, 0, 0.05}), cycle, sung, 1, 5},
      {"reed", tone({1, 0.7, 0.33, 0, -0.2, -0.2, -0.1}), cycle, sung, 1, 6},
      {"brass", tone(saw), cycle, sung, 1, 5},
      {"flute", tone({1, 0.22, 0.12, 0.03}), cycle, blown, 2, 7},
      {"bell", tone({1, 0.1, 0, 0.4, 0, 0, 0.12}), cycle, ringing},
      {"harp", tone({1, 0.45, 0.3, 0.12, 0.1}), cycle, plucked},
      {"chip", tone({1, 0, 0.33, 0, 0.2, 0, 0.14}), cycle, plucked},
      {"strings", tone({1, 0.45, 0.25, 0.15, 0.08, 0.04}), cycle, swelling, 1, 4},
      {"organ", tone({1, 0.6, 0.2, 0.3}), cycle, picked, 1},
      {"round-bass", tone({1, 0.5, 0.25, 0.1}), cycle, picked, 1},
      {"saw-bass", tone(saw, 8), cycle, picked, 1},
      {"kick", drum(0.13, 190, 48, 0)},
      {"snare", drum(0.13, 260, 170, 0.55)},
      {"tom", drum(0.12, 220, 115, 0)},
      {"hat", cymbal, cymbal.size(), {{0, 40}, {1, 16}, {3, 0}}},
      {"open-hat", cymbal, cymbal.size(), {{0, 40}, {4, 20}, {12, 0}}},
      {"crash", cymbal, cymbal.size(), {{0, 64}, {10, 28}, {60, 0}}},
  };
}

}  // namespace

const Instrument* instrument_named(std::string_view name) {
  static const std::vector<Instrument> all = make_instruments();
  const auto found = std::ranges::find(all, name, &Instrument::name);
  return found == all.end() ? nullptr : &*found;
}

}  // namespace sound
