// Reading pixels, and the numbers of a colour.
#include "stdlib/modules/pixels/reading.hpp"

#include "runtime/frame/path.hpp"
#include "runtime/frame/texels.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/vm/elements.hpp"
#include "stdlib/prelude/shapes/photo.hpp"

namespace appl::stdlib {
namespace {

Pictorial& pictorial_in(vm::Machine& machine, Picture& picture, std::string_view word) {
  if (!picture.to<Pictorial>())
    vm::fail_kind(&picture, word, "an image, a plate or a video",
                  "STAMP any other picture on a plate, and read that");
  machine.bindings.refresh(picture, vm::Geometry);
  return static_cast<Pictorial&>(picture.content());
}

Value pixel(const Call& call) {
  const Shader::Texture texture = texture_of(call.machine, call.picture(0), false);
  return colour_in(*texture.image, texture.onto({call.number(1), call.number(2)}), texture.sharp);
}

Value channels(const Call& call) {
  const Colour colour = vm::to_colour(call[0], call.word);
  // Twelve bits are all that a colour has, and they print more plainly than a float's.
  const auto exact = [](float channel) -> Value { return std::round(channel * 4080.0) / 4080; };
  return vm::make_list(
      call.machine,
      std::array{exact(colour.red), exact(colour.green), exact(colour.blue), exact(colour.alpha)},
      Kind::Aggregate);
}

Value resolution(const Call& call) {
  const CanvasSize size = pictorial_in(call.machine, call.picture(0), call.word)
                              .exact_pixels(call.machine.scene, false)
                              ->size;
  return vm::make_pair(call.machine.heap, {1.0 * size.width, 1.0 * size.height});
}

}  // namespace

Shader::Texture texture_of(vm::Machine& machine, Picture& picture, bool kept) {
  vm::Scene& scene = machine.scene;
  Pictorial& content = pictorial_in(machine, picture, "PIXEL");
  std::shared_ptr<const Bitmap> image = content.exact_pixels(scene, kept);
  const Transform placed =
      vm::to_transform(vm::outline_placement(scene, picture, vm::coordinates_of(scene, picture)));
  const Transform onto = content.onto(image->size) * inverse(placed);
  // One with no size is nowhere.
  return {std::move(image), std::isfinite(determinant(onto)) ? onto : Transform{0, 0, 0, 0, -1, -1},
          content.sharp};
}

void install_reading(Library& library) {
  library.function("PIXEL(P.0, x, y)", pixel)
      .gives(Kind::Scalar)
      .help(
          "The colour of an image, plate or video at a place, in the coordinates of its X and Y. "
          "It is clear\noutside the picture, and takes no account of its style.");
  library.attribute("CHANNELS of colour", channels)
      .gives(Kind::Aggregate)
      .pure()
      .help("A colour's red, green, blue and alpha, each from 0 to 1.");
  library.attribute("RESOLUTION of P.0", resolution)
      .gives(Kind::Aggregate)
      .help("How many pixels an image, plate or video has across and down.");
}

}  // namespace appl::stdlib
