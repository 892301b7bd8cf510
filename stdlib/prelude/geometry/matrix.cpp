// Mirroring, squashing and shearing.
#include "runtime/picture/depth.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/vm/elements.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

Value read_matrix(const Call& call) {
  const Transform& matrix = call.picture(0).placement().matrix;
  vm::Heap& heap = call.machine.heap;
  return vm::make_list(call.machine,
                       std::array{vm::make_pair(heap, {matrix.xx, matrix.xy}),
                                  vm::make_pair(heap, {matrix.yx, matrix.yy})},
                       Kind::Aggregate);
}

void write_matrix(const Call& call) {
  const auto is_pair = [](Value value) {
    return value.is_aggregate() && value.as<vm::Aggregate>().items.size() == 2;
  };
  if (!is_pair(call[1]) || !std::ranges::all_of(call.list(1).items, is_pair))
    vm::fail_kind(call[1], call.word, "two rows of two numbers",
                  "write one such as [[1, 0.5], [0, 1]]");
  const Point top = vm::to_pair(call.list(1).items[0], call.word);
  const Point bottom = vm::to_pair(call.list(1).items[1], call.word);
  vm::set_matrix(call.machine.scene, call.picture(0), {top.x, bottom.x, top.y, bottom.y});
}

void add_entry(Library& library, const char* header, double Transform::*entry, vm::Facets facet) {
  library
      .attribute(header,
                 [entry](const Call& call) { return call.picture(0).placement().matrix.*entry; })
      .gives(Kind::Number)
      .keeps_points()
      .reads(facet)
      .writes(facet)
      .set_by([entry](const Call& call) {
        Transform matrix = call.picture(0).placement().matrix;
        matrix.*entry = call.finite(1);
        vm::set_matrix(call.machine.scene, call.picture(0), matrix);
      });
}

/// A pair or a triple in one picture's own coordinates, in another's.
Value seen_from(const Call& call) {
  for (const std::size_t index : {1, 2})
    call.machine.bindings.refresh(call.picture(index),
                                  vm::Position | vm::Turn | vm::Origins | vm::Deep | vm::Tilt);
  if (vm::is_triple(call[0]))
    return vm::make_triple(call.machine.heap, vm::placing_in(call.picture(1), call.picture(2))(
                                                  vm::to_triple(call[0], call.word)));
  const Transform change = vm::to_transform(vm::placement_in(call.picture(1), call.picture(2)));
  return call[0].is_none()
             ? Value()
             : vm::make_pair(call.machine.heap, change(vm::to_pair(call[0], call.word)));
}

}  // namespace

void install_matrix(Library& library) {
  library.attribute("MATRIX of P.0", read_matrix)
      .gives(Kind::Aggregate)
      .keeps_points()
      .reads(vm::Stretch)
      .writes(vm::Stretch)
      .set_by(write_matrix);
  add_entry(library, "SCALEX of P.0", &Transform::xx, vm::StretchX);
  add_entry(library, "SCALEY of P.0", &Transform::yy, vm::StretchY);
  add_entry(library, "SHEAR of P.0", &Transform::xy, vm::Shear);
  library.function("_SEEN($pair, P.own, P.frame)", seen_from);
}

}  // namespace appl::stdlib
