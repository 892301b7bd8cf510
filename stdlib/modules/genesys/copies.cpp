// Images and sounds that a movie keeps its own copies of, in Base64.
#include <fmt/format.h>

#include <appl/digest.hpp>

#include "runtime/frame/base64.hpp"
#include "stdlib/natives/library.hpp"
#include "stdlib/prelude/shapes/photo.hpp"
#include "stdlib/prelude/sound/listening.hpp"
#include "stdlib/prelude/sound/sound_file.hpp"

namespace appl::stdlib {
namespace {

Value copy_of(const Call& call, const std::string& content) {
  // In Base64, it then fits in a text.
  constexpr std::size_t most_mebibytes = 45;
  if (content.size() > most_mebibytes << 20)
    throw Failure(fmt::format("a movie can keep a file of up to {} MiB; make it an MP3 or a JPEG",
                              most_mebibytes));
  return text_value(call, to_base64(content));
}

std::string content_in(const Call& call, std::size_t index) {
  std::optional<std::string> content = from_base64(call.text(index));
  if (!content) throw Failure("a copy of a file in it is not in Base64");
  return std::move(*content);
}

Value copy_of_image(const Call& call) {
  return with_file(call, 0, [&](const std::string& content) {
    const std::shared_ptr<const Bitmap> image = call.machine.host.decode_image(content);
    if (image->file.empty()) throw Failure("a movie can keep a PNG, a JPEG or an SVG");
    // That has none of a photograph's place and time.
    return copy_of(call, image->file);
  });
}

Value copy_of_sound(const Call& call) {
  return with_file(call, 0, [&](const std::string& content) {
    const Value copy = copy_of(call, content);
    (void)call.machine.host.decode_sound(content);
    return copy;
  });
}

Value new_kept_image(const Call& call) {
  vm::Scene& scene = call.machine.scene;
  return &scene.make_in(call.machine.context(),
                        make_photo(scene.host.decode_image(content_in(call, 1))), {});
}

Value new_kept_sound(const Call& call) {
  SoundFile sound;
  sound.file = fmt::format("<kept {:x}>", detail::digest_of(call.text(1)));
  std::shared_ptr<const Sound>& decoded = call.machine.soundtrack.files[sound.file];
  if (!decoded) decoded = call.machine.host.decode_sound(content_in(call, 1));
  return &call.machine.scene.make(std::move(sound));
}

}  // namespace

void install_copies(Library& library) {
  library.function("_COPYOFIMAGE(file)", copy_of_image).gives(Kind::Text);
  library.function("_COPYOFSOUND(file)", copy_of_sound).gives(Kind::Text);
  library.maker("NEW_KEPTIMAGE P.0 as copy", new_kept_image).constructs();
  library.maker("NEW_KEPTSOUND P.0 as copy", new_kept_sound).constructs();
  // The movie's rate need not be the film's.
  library
      .function("_LOUDNESSAT(P.0, rate)",
                [](const Call& call) {
                  return list_of_numbers(call,
                                         data::loudness_of(*sound_of(call, 0), extent(call, 1)));
                })
      .gives(Kind::Aggregate);
  library
      .function("_ONSETS(P.0)",
                [](const Call& call) {
                  return list_of_numbers(call, data::beats_of(*sound_of(call, 0)));
                })
      .gives(Kind::Aggregate);
}

}  // namespace appl::stdlib
