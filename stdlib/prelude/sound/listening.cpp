#include "stdlib/prelude/sound/listening.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>

namespace appl::stdlib::data {
namespace {

constexpr int hop = Sound::rate / 200;
constexpr std::ptrdiff_t hops_apart = 20;  ///< The least between beats: a tenth of a second.

/// The amplitude in each hop, of what lies below about 200 Hz, of the whole, and of the treble.
std::array<std::vector<double>, 3> bands_of(const Sound& sound) {
  constexpr double bass_share = 0.026;
  std::array<std::vector<double>, 3> bands;
  bands.fill(std::vector<double>(sound.length() / hop + 1));
  double bass = 0;
  double before = 0;
  for (std::int64_t at = 0; at < sound.length(); ++at) {
    const double sample = sound.all()[2 * at] + sound.all()[2 * at + 1];
    bass += bass_share * (sample - bass);
    const std::array parts{bass, sample, sample - before};
    for (std::size_t band = 0; band < bands.size(); ++band)
      bands[band][at / hop] += parts[band] * parts[band];
    before = sample;
  }
  for (std::vector<double>& band : bands) {
    for (double& level : band) level = std::sqrt(level);
  }
  return bands;
}

std::span<const double> around(const std::vector<double>& values, std::ptrdiff_t first,
                               std::ptrdiff_t end) {
  return {values.begin() + std::clamp<std::ptrdiff_t>(first, 0, std::ssize(values)),
          values.begin() + std::clamp<std::ptrdiff_t>(end, 0, std::ssize(values))};
}

double greatest(std::span<const double> values) {
  return values.empty() ? 0 : std::ranges::max(values);
}

}  // namespace

std::vector<double> loudness_of(const Sound& sound, double frame_rate) {
  std::vector<double> levels(
      static_cast<std::size_t>(std::ceil(sound.seconds() * frame_rate - 1e-9)));
  const auto start_of = [&](std::size_t frame) {
    return 2 *
           std::min<std::int64_t>(
               std::llround(static_cast<double>(frame) * Sound::rate / frame_rate), sound.length());
  };
  for (std::size_t frame = 0; frame < levels.size(); ++frame) {
    const std::span part(sound.all().begin() + start_of(frame),
                         sound.all().begin() + start_of(frame + 1));
    const double energy = std::inner_product(part.begin(), part.end(), part.begin(), 0.0);
    levels[frame] = part.empty() ? 0 : std::sqrt(energy / static_cast<double>(part.size()));
  }
  const double most = greatest(levels);
  for (double& level : levels) level = most > 0 ? level / most : 0;
  return levels;
}

std::vector<double> beats_of(const Sound& sound) {
  // Each looks across a whole wave of the lowest notes, so that a steady one does not flicker.
  constexpr std::ptrdiff_t memory = 8;
  constexpr std::ptrdiff_t attack = 3;
  constexpr double least_growth = 1.5;
  constexpr double least_rise = 0.08;  // Of the band's loudest.
  std::vector<double> rises;
  for (const std::vector<double>& band : bands_of(sound)) {
    rises.resize(band.size());
    const double most = greatest(band);
    for (std::ptrdiff_t at = 0; at < std::ssize(band) && most > 0; ++at) {
      const double before = greatest(around(band, at - memory, at));
      const double after = greatest(around(band, at, at + attack));
      if (band[at] > before && after > least_growth * before && after - before > least_rise * most)
        rises[at] += (after - before) / most;
    }
  }
  std::vector<double> beats;
  for (std::ptrdiff_t at = 0; at < std::ssize(rises); ++at) {
    if (rises[at] > greatest(around(rises, at - hops_apart, at)) &&
        rises[at] >= greatest(around(rises, at, at + hops_apart)))
      beats.push_back(static_cast<double>(at) * hop / Sound::rate);
  }
  return beats;
}

}  // namespace appl::stdlib::data
