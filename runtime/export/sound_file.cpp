#include "runtime/export/sound_file.hpp"

#include <array>
#include <cmath>
#include <fstream>
#include <utility>

namespace appl::output {
namespace {

constexpr std::int64_t sample_bytes = 4;

std::string header_for(std::int64_t samples) {
  std::string header;
  const auto number = [&](std::int64_t value, int bytes) {
    value = std::min<std::int64_t>(value, UINT32_MAX);
    for (int at = 0; at < bytes; ++at) header += static_cast<char>(value >> 8 * at);
  };
  header += "RIFF";
  number(36 + samples * sample_bytes, 4);
  header += "WAVEfmt ";
  constexpr std::array<std::pair<std::int64_t, int>, 7> plain_stereo{
      {{16, 4},
       {1, 2},
       {2, 2},
       {Sound::rate, 4},
       {Sound::rate * sample_bytes, 4},
       {sample_bytes, 2},
       {16, 2}}};
  for (const auto& [value, bytes] : plain_stereo) number(value, bytes);
  header += "data";
  number(samples * sample_bytes, 4);
  return header;
}

std::int64_t sample_after(std::int64_t frames, double rate) {
  return std::llround(static_cast<double>(frames) / rate * Sound::rate);
}

class WavEncoder : public Encoder {
public:
  explicit WavEncoder(const ExportOptions& options)
      : options_(options), staging_(options.path), sound_(staging_, staging_.stage(options.path)) {}

  [[nodiscard]] bool needs_pixels() const override { return false; }
  void write(const Frame& frame, const Bytes& /*bytes*/) override { sound_.add(frame); }
  void expect_no_more() override { sound_.fade_at_end(); }

  void finish() override {
    if (sound_.is_silent()) options_.notice("the film plays no sound, so the file is silent");
    sound_.finish();
    staging_.publish();
  }

private:
  const ExportOptions& options_;
  Staging staging_;
  SoundFile sound_;
};

}  // namespace

void SoundFile::add(const Frame& frame) {
  if (!first_) first_ = next_ = sample_after(frame.number - 1, frame.rate);
  if (started_ || !frame.voices.empty()) extend(frame, end_of_sound(frame));
  next_ = end_of_sound(frame);
  last_ = {.number = frame.number, .rate = frame.rate, .voices = frame.voices};
}

void SoundFile::extend(const Frame& frame, std::int64_t end) {
  if (!std::exchange(started_, true)) {
    staging_.append(path, header_for(0));
    std::error_code error;
    std::filesystem::resize_file(path, header_for(0).size() + (next_ - *first_) * sample_bytes,
                                 error);
    if (error) staging_.fail(error.message());
  }
  const std::vector<std::int16_t> samples = mix(frame, next_, end);
  staging_.append(
      path, std::string_view(reinterpret_cast<const char*>(samples.data()), 2 * samples.size()));
}

void SoundFile::fade_at_end() {
  const double end = static_cast<double>(last_.number) / last_.rate;
  for (Voice& voice : last_.voices) voice.cut_at = std::min(voice.cut_at, end);
}

void SoundFile::finish() {
  const std::int64_t end = sample_after(last_.number, last_.rate);
  extend(last_, end);
  std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
  if (!(file << header_for(end - *first_) << std::flush))
    staging_.fail("its sound cannot be finished");
}

std::unique_ptr<Encoder> make_wav_encoder(const ExportOptions& options) {
  return std::make_unique<WavEncoder>(options);
}

}  // namespace appl::output
