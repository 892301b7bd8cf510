// What the flat modules need in order to work on pictures that are in a space.
#include "runtime/picture/depth.hpp"

#include "runtime/picture/placement.hpp"
#include "stdlib/natives/library.hpp"
#include "stdlib/prelude/shared/simulating.hpp"

namespace appl::stdlib {
namespace {

/// The corners of its bounds, as a frame that is outside its space sees them; else NONE.
Value projected_bounds(const Call& call) {
  vm::Scene& scene = call.machine.scene;
  if (!scene.has_had_spaces) return {};
  call.machine.bindings.refresh(call.picture(0), vm::Geometry);
  const Picture& frame = call.picture(1);
  const std::vector<Picture*> all = scene.reach(call.picture(0), vm::Scene::Reach::Collections);
  if (std::ranges::none_of(
          all, [&](Picture* each) { return vm::space_between(scene, *each, frame) != nullptr; }))
    return {};
  Box box;
  for (Picture* each : all) {
    if (!each->is_collection()) box.include(vm::bounds_in(scene, *each, frame));
  }
  if (box.empty()) return {};
  return aggregate_of(scene.heap, std::array{box.low, box.high},
                      [&](Point corner) { return vm::make_pair(scene.heap, corner); });
}

/// It stays upright, and is turned and moved until two places are in its plane.
void lay_through(const Call& call) {
  const Triple first = vm::to_triple(call.list(1).items[0], call.word);
  const Triple run = vm::to_triple(call.list(1).items[1], call.word) - first;
  const double turn = run.z == 0 ? 0 : -std::atan(run.z / run.x);
  call.picture(0).place().at = {first.x, first.y};
  call.picture(0).set_stance({.z = first.z, .tilt = turn_around({0, 1, 0}, turn)});
}

}  // namespace

void install_depth(Library& library) {
  library
      .attribute("_Z of P.0",
                 [](const Call& call) -> Value {
                   return vm::triple_of(call.machine.scene, call.picture(0)).z;
                 })
      .gives(Kind::Number)
      .reads(vm::Deep)
      .writes(vm::Deep)
      .set_by(
          [](const Call& call) { vm::set_z(call.machine.scene, call.picture(0), call.finite(1)); });
  library.attribute("_PLANE of P.0", [](const Call&) { return Value(); })
      .writes(vm::Position | vm::Deep | vm::Tilt)
      .set_by(lay_through);
  library.function("_PROJECTED(P.0, P.frame)", projected_bounds);
  library
      .function("_TRIPLEIN(P.0, P.frame)",
                [](const Call& call) {
                  for (const std::size_t index : {0, 1})
                    call.machine.bindings.refresh(call.picture(index), vm::Position | vm::Turn |
                                                                           vm::Origins | vm::Deep |
                                                                           vm::Tilt);
                  return vm::make_triple(
                      call.machine.heap,
                      vm::triple_in(call.machine.scene, call.picture(0), call.picture(1)));
                })
      .gives(Kind::Aggregate);
}

}  // namespace appl::stdlib
