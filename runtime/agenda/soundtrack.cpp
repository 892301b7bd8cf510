#include "runtime/agenda/soundtrack.hpp"

#include "runtime/vm/conversions.hpp"
#include "runtime/vm/machine.hpp"

namespace appl::vm {

void Soundtrack::mark() {
  for (const Playing& each : playing_) machine_.heap.mark(each.control);
}

double Soundtrack::now() const {
  const Agenda& agenda = machine_.agenda;
  return std::max(static_cast<double>(agenda.frames_made()) + agenda.current().fraction, 0.0) /
         machine_.film.rate();
}

double Soundtrack::frame_opens() const {
  return (static_cast<double>(machine_.agenda.frames_made()) - 0.5) / machine_.film.rate();
}

double Soundtrack::setting(Picture& control, const char* word) {
  return std::max(to_finite(machine_.get(machine_.attribute(word), &control), word), 0.0);
}

void Soundtrack::play(Picture& control, Voice voice) {
  constexpr std::ptrdiff_t most_voices = 1000;
  const auto is_sounding = [time = now()](const Playing& each) {
    return each.voice.ends >= time && !each.control->deleted;
  };
  if (std::ssize(playing_) >= most_voices &&
      std::ranges::count_if(playing_, is_sounding) == most_voices)
    fail(fmt::format("{} sounds are playing already", most_voices));
  playing_.push_back({&control, std::move(voice)});
  has_played_ = true;
}

void Soundtrack::play_on(Picture& control, Voice voice) {
  constexpr double slack = 0.0025;
  for (Playing& each : playing_) {
    if (each.control != &control || std::abs(each.voice.zero - voice.zero) > slack ||
        each.voice.ends < voice.begins - slack)
      continue;
    each.voice.ends = std::min(voice.ends, each.voice.zero + voice.sound->seconds());
    return;
  }
  // Its end is always near, so it counts as stopped, and does not fade toward that.
  playing_.push_back({&control, std::move(voice), true, true});
}

void Soundtrack::stop(Picture& control) {
  const double fade = setting(control, "FADEOUTTIME") / machine_.film.rate();
  for (Playing& each : playing_) {
    if (each.control != &control || std::exchange(each.stopped, true)) continue;
    // The frames before this one have been heard already, so the fade cannot start in them.
    each.voice.ends = std::min(each.voice.ends, std::max(now() + fade, frame_opens() + least_fade));
    each.voice.fade_out = fade;
  }
}

void Soundtrack::add(Caption caption) {
  machine_.heap.charge(caption.text.size());
  for (Caption& earlier : captions_) {
    if (std::isinf(earlier.ends)) earlier.ends = caption.begins;
  }
  if (!caption.text.empty()) captions_.push_back(std::move(caption));
}

void Soundtrack::end_frame() {
  const double rate = machine_.film.rate();
  const double opens = frame_opens();
  std::erase_if(captions_, [opens](const Caption& caption) { return caption.ends < opens; });
  std::erase_if(playing_, [opens](const Playing& each) {
    return std::min(each.voice.ends, each.voice.cut_at) < opens - limiter_memory;
  });
  // A LET may run here, so nothing of the list is held meanwhile.
  for (std::size_t at = 0; at < playing_.size(); ++at) {
    constexpr double loudest = 1000;
    Picture& control = *playing_[at].control;
    if (Voice& voice = playing_[at].voice; control.deleted || voice.ends < opens) {
      if (control.deleted)
        voice.cut_at = std::min(voice.cut_at, opens + std::max(0.5 / rate, least_fade));
      voice.earlier_gain = voice.gain;
      continue;
    }
    const double gain = std::min(setting(control, "GAIN") * setting(control, "OPACITY"), loudest);
    const double fade_in = setting(control, "FADEINTIME") / rate;
    const double fade_out = setting(control, "FADEOUTTIME") / rate;
    auto& [unused, voice, fresh, stopped] = playing_[at];
    voice.earlier_gain = std::exchange(fresh, false) ? gain : voice.gain;
    voice.gain = gain;
    voice.fade_in = fade_in;
    if (!stopped) voice.fade_out = fade_out;
  }
}

std::vector<Voice> Soundtrack::voices() const {
  std::vector<Voice> voices(playing_.size());
  std::ranges::transform(playing_, voices.begin(), &Playing::voice);
  return voices;
}

}  // namespace appl::vm
