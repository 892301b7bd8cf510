#include <appl/frame.hpp>
#include <cmath>

namespace appl {
namespace {

/// A sound that is cut short fades for at least this long, or it would click.
constexpr double least_fade = 0.003;

double ramp(double elapsed, double duration) {
  return duration > 0 ? std::clamp(elapsed / duration, 0.0, 1.0) : 1;
}

}  // namespace

std::int64_t end_of_sound(const Frame& frame) {
  return std::llround((static_cast<double>(frame.number) - 0.5) / frame.rate * Sound::rate);
}

std::vector<std::int16_t> mix(const Frame& frame, std::int64_t first, std::int64_t end) {
  const auto sample_at = [](double seconds) { return std::llround(seconds * Sound::rate); };
  const double opens = (static_cast<double>(frame.number) - 1.5) / frame.rate;
  std::vector<double> sums(2 * std::max<std::int64_t>(end - first, 0));
  for (const Voice& voice : frame.voices) {
    const std::int64_t zero = sample_at(voice.zero);
    const std::int64_t from = std::max<std::int64_t>({first, zero, sample_at(voice.begins)});
    const std::int64_t to =
        std::min<std::int64_t>({end, zero + voice.sound->length(), sample_at(voice.ends)});
    const double fade_in = std::max(voice.fade_in, voice.begins > voice.zero ? least_fade : 0);
    const bool cut = voice.ends < voice.zero + voice.sound->seconds() - least_fade;
    const double fade_out = std::max(voice.fade_out, cut ? least_fade : 0);
    for (std::int64_t at = from; at < to; ++at) {
      const double time = static_cast<double>(at) / Sound::rate;
      const double gain =
          std::lerp(voice.earlier_gain, voice.gain, ramp(time - opens, 1 / frame.rate)) *
          ramp(time - voice.begins, fade_in) * ramp(voice.ends - time, fade_out);
      for (const int side : {0, 1})
        sums[2 * (at - first) + side] += gain * voice.sound->samples[2 * (at - zero) + side];
    }
  }
  std::vector<std::int16_t> samples(sums.size());
  std::ranges::transform(sums, samples.begin(), [](double sum) {
    return static_cast<std::int16_t>(std::lround(std::clamp<double>(sum, INT16_MIN, INT16_MAX)));
  });
  return samples;
}

}  // namespace appl
