// The part of a theme that the built-in kinds of picture need.
#include "runtime/frame/colour.hpp"
#include "runtime/frame/gradient.hpp"
#include "runtime/picture/capture.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

/// As WCAG defines it, from 1 to 21.
double contrast(Colour one, Colour other) {
  const auto lightness = [](Colour colour) {
    return 0.05 + 0.2126 * light_of(colour.red) + 0.7152 * light_of(colour.green) +
           0.0722 * light_of(colour.blue);
  };
  return std::max(lightness(one) / lightness(other), lightness(other) / lightness(one));
}

/// Whichever of the ink and the ground stands out more from a paint that lies on that ground.
Value legible(const Call& call) {
  const Colour ink = vm::to_colour(call[1], "a label");
  const Colour ground = vm::to_colour(call[2], "a label");
  const Colour paint = colour_along(vm::to_paint(call[0], "FILL"), 0.5);
  const Colour seen = mix({ground.red, ground.green, ground.blue},
                          {paint.red, paint.green, paint.blue}, paint.alpha);
  return contrast(ink, seen) >= contrast(ground, seen) ? ink : ground;
}

}  // namespace

void install_theme(Library& library) {
  library.function("_LEGIBLE($paint, ink, ground)", legible);
  library.function("_BACKGROUND()",
                   [](const Call& call) -> Value { return call.machine.film.background; });
  library.function("_COLOUR($value, what)",
                   [](const Call& call) -> Value { return vm::to_colour(call[0], call.text(1)); });
  library.command("_STARTFROM ink in font", [](const Call& call) {
    vm::Scene& scene = call.machine.scene;
    scene.theme.drawing_ink = scene.theme.ink = vm::to_colour(call[0], "THEME");
    scene.theme.font = call.text(1);
    if (!vm::drawn_by(scene, scene.screen()).empty())
      call.machine.warn("THEME does not change the pictures that are already on the screen",
                        "move it to the top of the script, or to just after a SCENE");
  });
}

}  // namespace appl::stdlib
