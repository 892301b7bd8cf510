// The part of a theme that the built-in kinds of picture need.
#include "runtime/picture/capture.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {

void install_theme(Library& library) {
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
