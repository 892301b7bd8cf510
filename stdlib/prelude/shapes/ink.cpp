// The paints of an SVG that are its currentColor.
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

struct Inked {
  Paint* paint;
  float opacity;
};

std::vector<Inked> inked_in(const Call& call) {
  std::vector<Inked> all;
  for (Picture* part : styled_pictures(call.machine.scene, call.picture(0), false)) {
    const vm::Finish& finish = vm::settings(part->style.finish);
    for (const Inked each : {Inked{&part->style.fill, static_cast<float>(finish.fill_ink)},
                             Inked{&part->style.stroke, static_cast<float>(finish.stroke_ink)}}) {
      if (each.opacity > 0) all.push_back(each);
    }
  }
  return all;
}

Value first_ink(const Call& call) {
  const std::vector<Inked> all = inked_in(call);
  if (all.empty()) return call.machine.scene.theme.drawing_ink;
  Colour colour = all[0].paint->colour;
  colour.alpha = std::min(colour.alpha / all[0].opacity, 1.0F);
  return colour;
}

void set_ink(const Call& call) {
  const Colour ink = vm::to_colour(call[1], "INK");
  const std::vector<Inked> all = inked_in(call);
  if (all.empty())
    call.machine.warn_here("this SVG has no currentColor, so INK changes nothing",
                           "set the FILL or STROKE of it, or of a part that FIND gives");
  for (const auto& [paint, opacity] : all)
    *paint = {{ink.red, ink.green, ink.blue, ink.alpha * opacity}};
  call.machine.scene.last_stylings.clear();
}

}  // namespace

void install_ink(Library& library) {
  library.function("_INKOF(P.0)", first_ink);
  library.command("_INK P.0 with colour", set_ink);
}

}  // namespace appl::stdlib
