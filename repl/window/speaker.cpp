#include "window/speaker.hpp"

#include <SDL.h>

#include <utility>

#include "terminal.hpp"

namespace appl::cli {
namespace {

constexpr std::uint32_t sample_bytes = 4;
/// Silence that is queued first, so that a frame may be this late without a gap.
constexpr std::int64_t cushion = Sound::rate / 50;
/// When the device has fallen this far behind, it starts afresh.
constexpr std::int64_t greatest_lag = Sound::rate / 8;

SDL_AudioDeviceID open_device() {
  SDL_AudioSpec wanted{.freq = Sound::rate, .format = AUDIO_S16SYS, .channels = 2, .samples = 512};
  const SDL_AudioDeviceID device = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0
                                       ? SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0)
                                       : 0;
  device == 0 ? notice(std::string("the film plays without its sound: ") + SDL_GetError())
              : SDL_PauseAudioDevice(device, 0);
  return device;
}

}  // namespace

Speaker::~Speaker() {
  if (device_.value_or(0) != 0) SDL_CloseAudioDevice(*device_);
}

void Speaker::play(const Frame& frame) {
  if (!device_ && frame.voices.empty()) return;
  if (!device_) device_ = open_device();
  if (*device_ == 0) return;
  const auto queue = [this](const std::vector<std::int16_t>& samples) {
    SDL_QueueAudio(*device_, samples.data(), static_cast<std::uint32_t>(2 * samples.size()));
  };
  const bool follows = std::exchange(last_frame_, frame.number) == frame.number - 1;
  if (!follows || SDL_GetQueuedAudioSize(*device_) / sample_bytes > greatest_lag) {
    SDL_ClearQueuedAudio(*device_);
    queue(std::vector<std::int16_t>(2 * cushion));
  }
  queue(mix(frame, end_of_sound({.number = frame.number - 1, .rate = frame.rate}),
            end_of_sound(frame)));
}

}  // namespace appl::cli
