// The line that a text or a formula stands on.
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"
#include "stdlib/prelude/lettering/formula.hpp"
#include "stdlib/prelude/lettering/lettering.hpp"

namespace appl::stdlib {
namespace {

/// In its own coordinates, if it has one.
std::optional<double> own_baseline(vm::Scene& scene, const Picture& picture) {
  if (const auto* text = picture.to<Lettering>()) return text->shaped(scene).baseline * text->size;
  const auto* spelled = picture.to<Spelled>();
  if (!spelled || spelled->font_size == 0) return std::nullopt;
  return spelled->start.y * spelled->font_size;
}

/// That of the first text or formula in it, or that it is a part of; or else its bottom.
double baseline_in(vm::Scene& scene, Picture& picture, const Picture& frame) {
  std::vector<Picture*> candidates = scene.reach(picture, vm::Scene::Reach::Groups);
  for (Picture* outer = candidates.back()->group; outer && outer->to<Spelled>();
       outer = outer->group)
    candidates.push_back(outer);
  for (Picture* each : candidates) {
    if (const std::optional<double> own = own_baseline(scene, *each))
      return vm::to_transform(vm::outline_placement(scene, *each, frame))({0, *own}).y;
  }
  const Box box = vm::bounds_in(scene, picture, frame);
  return box.empty() ? vm::place_in(scene, picture, frame).y : box.low.y;
}

double baseline(const Call& call) {
  vm::Scene& scene = call.machine.scene;
  complete_stored_formulas(call.machine, call.picture(0));
  return baseline_in(scene, call.picture(0), vm::coordinates_of(scene, call.picture(0)));
}

}  // namespace

void install_baseline(Library& library) {
  library.attribute("BASELINE of P.0", baseline)
      .gives(Kind::Number)
      .reads(vm::Upward | vm::Turn | vm::Outline)
      .writes(vm::Upward)
      .set_by([](const Call& call) {
        vm::Scene& scene = call.machine.scene;
        const Point rise{0, call.finite(1) - baseline(call)};
        vm::move_to(scene, call.picture(0), vm::position_of(scene, call.picture(0)) + rise);
      });
}

}  // namespace appl::stdlib
