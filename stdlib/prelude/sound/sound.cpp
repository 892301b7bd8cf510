// Playing sounds, measuring them, and captions.
#include <appl/files.hpp>

#include "runtime/vm/print.hpp"
#include "stdlib/natives/library.hpp"
#include "stdlib/prelude/sound/listening.hpp"
#include "stdlib/prelude/sound/sound_file.hpp"

namespace appl::stdlib {
namespace {

/// Of a sound, or of a file's name.
std::string file_of(const Call& call, std::size_t index) {
  if (call[index].to<vm::Text>()) return beside(calling_script(call), call.text(index));
  const auto* sound = call[index].is_picture() ? call.picture(index).to<SoundFile>() : nullptr;
  if (!sound) vm::fail_kind(call[index], call.word, "a sound, or the name of a sound's file");
  return sound->file;
}

/// Nothing holds it, so it is not on the screen.
Picture& new_sound(const Call& call, std::size_t index) {
  sound_of(call, index);
  SoundFile sound;
  sound.file = file_of(call, index);
  return call.machine.scene.make(std::move(sound));
}

double rate(const Call& call) {
  call.machine.film.rate_used = true;
  return call.machine.film.rate();
}

/// In seconds, and infinite if it is not given.
double span(const Call& call, std::size_t index) {
  return call.given(index) && !call[index].is_none() ? extent(call, index) / rate(call) : Box::far;
}

Value play(const Call& call) {
  vm::Soundtrack& soundtrack = call.machine.soundtrack;
  Voice voice{.sound = sound_of(call, 0), .begins = soundtrack.now()};
  const double skipped = call.given(1) ? std::min(span(call, 1), voice.sound->seconds()) : 0;
  voice.zero = voice.begins - skipped;
  voice.ends = std::min(voice.zero + voice.sound->seconds(), voice.begins + span(call, 2));
  Picture& control = call[0].is_picture() ? call.picture(0) : new_sound(call, 0);
  soundtrack.play(control, std::move(voice));
  return &control;
}

Value beats(const Call& call) {
  std::vector<double> frames = data::beats_of(*sound_of(call, 0));
  for (double& time : frames) time = std::round(time * rate(call)) + 1;
  frames.erase(std::unique(frames.begin(), frames.end()), frames.end());
  return list_of_numbers(call, frames);
}

}  // namespace

std::shared_ptr<const Sound> sound_of(const Call& call, std::size_t index) {
  const std::string file = file_of(call, index);
  std::shared_ptr<const Sound>& sound = call.machine.soundtrack.files[file];
  if (sound) return sound;
  const std::string content = call.machine.host.read_data(file, "");
  try {
    return sound = call.machine.host.decode_sound(content);
  } catch (const Failure& failure) {
    throw Failure(fmt::format("cannot read {}: {}", file, failure.what()));
  }
}

Value list_of_numbers(const Call& call, const std::vector<double>& values) {
  auto& list = call.machine.heap.make<vm::Aggregate>();
  for (const double value : values) list.append(call.machine.heap, value);
  return &list;
}

void install_sound(Library& library) {
  library.kind(SoundFile::description());
  library
      .maker("NEWSOUND P.0 from file",
             [](const Call& call) -> Value { return &new_sound(call, 1); })
      .constructs();
  library.maker("PLAYSOUND $sound from start = 0 for frames = NONE", play).gives(Kind::Picture);
  library.command("STOPSOUND P.0", [](const Call& call) {
    file_of(call, 0);
    call.machine.soundtrack.stop(call.picture(0));
  });
  library
      .attribute("DURATION of $sound",
                 [](const Call& call) { return sound_of(call, 0)->seconds() * rate(call); })
      .gives(Kind::Number);
  library
      .attribute("LOUDNESS of $sound",
                 [](const Call& call) {
                   return list_of_numbers(call, data::loudness_of(*sound_of(call, 0), rate(call)));
                 })
      .gives(Kind::Aggregate);
  library.attribute("BEATS of $sound", beats).gives(Kind::Aggregate);
  library.command("CAPTION words for frames = NONE", [](const Call& call) {
    vm::Soundtrack& soundtrack = call.machine.soundtrack;
    soundtrack.add({vm::to_string(call[0]), soundtrack.now(), soundtrack.now() + span(call, 1)});
  });
}

}  // namespace appl::stdlib
