#include <appl/frame.hpp>
#include <cmath>
#include <span>

namespace appl {
namespace {

double ramp(double elapsed, double duration) {
  return duration > 0 ? std::clamp(elapsed / duration, 0.0, 1.0) : 1;
}

/// Left and right in turn, and as loud as they come to.
std::vector<double> sum_of_voices(const Frame& frame, std::int64_t first, std::int64_t end) {
  const auto sample_at = [](double seconds) { return std::llround(seconds * Sound::rate); };
  const double opens = (static_cast<double>(frame.number) - 1.5) / frame.rate;
  std::vector<double> sums(2 * (end - first));
  for (const Voice& voice : frame.voices) {
    const std::int64_t zero = sample_at(voice.zero);
    const std::int64_t from = std::max<std::int64_t>({first, zero, sample_at(voice.begins)});
    const std::int64_t to = std::min<std::int64_t>(
        {end, zero + voice.sound->length(), sample_at(std::min(voice.ends, voice.cut_at))});
    const double fade_in = std::max(voice.fade_in, voice.begins > voice.zero ? least_fade : 0);
    const bool cut = voice.ends < voice.zero + voice.sound->seconds() - least_fade;
    const double fade_out = std::max(voice.fade_out, cut ? least_fade : 0);
    const double break_off = voice.cut_at < voice.ends - 1.0 / Sound::rate ? least_fade : 0;
    for (std::int64_t at = from; at < to; ++at) {
      const double time = static_cast<double>(at) / Sound::rate;
      const double gain =
          std::lerp(voice.earlier_gain, voice.gain, ramp(time - opens, 1 / frame.rate)) *
          ramp(time - voice.begins, fade_in) * ramp(voice.ends - time, fade_out) *
          ramp(voice.cut_at - time, break_off);
      for (const int side : {0, 1})
        sums[2 * (at - first) + side] += gain * voice.sound->all()[2 * (at - zero) + side];
    }
  }
  return sums;
}

// The limiter works in blocks of a millisecond. Its gain depends only on the loudness of the blocks
// nearby, not on a state, so any frame can be mixed by itself.
constexpr std::int64_t block = Sound::rate / 1000;
constexpr std::int64_t attack = 5;
constexpr std::int64_t hold = 30;  ///< Longer than the lowest note's period.
constexpr auto release = static_cast<std::int64_t>(1000 * limiter_memory) - 1;

/// The gain at the start of each block.
std::vector<double> limiting_gains(std::span<const double> sums) {
  constexpr double ceiling = 0.97 * INT16_MAX;
  const std::int64_t blocks = std::ssize(sums) / (2 * block);
  std::vector<double> gains(blocks + 1, 1);
  for (std::int64_t loud = 0; loud < blocks; ++loud) {
    double peak = 0;
    for (const double sum : sums.subspan(2 * block * loud, 2 * block))
      peak = std::max(peak, std::abs(sum));
    if (peak <= -double{INT16_MIN}) continue;
    for (std::int64_t at = std::max<std::int64_t>(loud - attack, 0);
         at <= std::min(loud + release, blocks); ++at) {
      const double eased = at < loud ? ramp(static_cast<double>(loud - at), attack)
                                     : ramp(static_cast<double>(at - loud - hold), release - hold);
      gains[at] = std::min(gains[at], std::lerp(ceiling / peak, 1.0, eased));
    }
  }
  return gains;
}

}  // namespace

std::int64_t end_of_sound(const Frame& frame) {
  return std::llround((static_cast<double>(frame.number) - 0.5) / frame.rate * Sound::rate);
}

std::vector<std::int16_t> mix(const Frame& frame, std::int64_t first, std::int64_t end) {
  if (end <= first) return {};
  const std::int64_t start = (first / block - release - 1) * block;
  const std::vector<double> sums = sum_of_voices(frame, start, (end / block + attack + 2) * block);
  const std::vector<double> gains = limiting_gains(sums);
  std::vector<std::int16_t> samples;
  samples.reserve(2 * (end - first));
  for (std::int64_t at = first - start; at < end - start; ++at) {
    const double gain = std::lerp(gains[at / block], gains[at / block + 1],
                                  static_cast<double>(at % block) / block);
    for (const int side : {0, 1})
      samples.push_back(static_cast<std::int16_t>(
          std::lround(std::clamp<double>(gain * sums[2 * at + side], INT16_MIN, INT16_MAX))));
  }
  return samples;
}

}  // namespace appl
