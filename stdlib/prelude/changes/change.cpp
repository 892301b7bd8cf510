#include "stdlib/prelude/changes/change.hpp"

#include "runtime/frame/path.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/vm/copy.hpp"
#include "runtime/vm/operators.hpp"
#include "runtime/vm/print.hpp"

namespace appl::stdlib {
namespace {

using lang::Op;
using vm::Place;

vm::Claims::Key key_of(const vm::Machine& machine, const Place& place) {
  if (place.form == Place::Form::Attribute)
    return {place.owner.object(),
            machine.vocabulary.family(place.key.as<vm::Reference>().family).word};
  return {place.owner.object(), place.form == Place::Form::Cell ? "" : vm::to_string(place.key)};
}

Value current(vm::Machine& machine, const Place& place) {
  return place.form == Place::Form::Attribute
             ? machine.get_to_update(place.key.as<vm::Reference>(), place.owner)
             : machine.read(place);
}

}  // namespace

Place& attribute_place(vm::Machine& machine, const std::string& word, Picture& picture) {
  return machine.heap.make<Place>(Place::Form::Attribute, &picture, &machine.attribute(word));
}

PlaceChange::PlaceChange(vm::Machine& machine, Place& place, Value goal, bool relative)
    : place_(place),
      start_(vm::deep_copy(machine, current(machine, place))),
      goal_(vm::deep_copy(machine, goal)),
      relative_(relative),
      claim_(machine.claims.join(key_of(machine, place))),
      generation_(relative ? claim_->generation : ++claim_->generation),
      written_(start_) {
  if (!relative) claim_->added = 0;
}

std::size_t PlaceChange::trace(vm::Heap& heap) {
  for (const Value value : {Value(&place_), start_, goal_, written_}) heap.mark(value);
  return sizeof(*this);
}

void PlaceChange::show(vm::Machine& machine, double t) {
  if (taken_over()) return;
  if (relative_) return show_relative(machine, t);
  put(machine, t == 1 ? goal_ : vm::interpolate(machine.heap, start_, goal_, t));
}

void PlaceChange::put(vm::Machine& machine, Value value) {
  if (!taken_over()) write(machine, value.is_number() ? value.number() + claim_->added : value);
}

void PlaceChange::show_relative(vm::Machine& machine, double t) {
  vm::Heap& heap = machine.heap;
  const Value step = vm::arithmetic(heap, Op::Multiply, goal_, t - std::exchange(shown_, t));
  if (step.is_number()) claim_->added += step.number();
  if (place_.form == Place::Form::Attribute &&
      machine.alter_by_program(place_.key.as<vm::Reference>(), place_.owner, step))
    return;
  // Working from the start, rather than adding up steps, ends exactly where it should.
  const Value now = current(machine, place_);
  if (!vm::equal(now, written_))
    start_ =
        vm::arithmetic(heap, Op::Add, start_, vm::arithmetic(heap, Op::Subtract, now, written_));
  const Value sum =
      vm::arithmetic(heap, Op::Add, start_, vm::arithmetic(heap, Op::Multiply, goal_, t));
  write(machine, sum.is_number() ? without_speck(sum.number(), std::abs(goal_.number())) : sum);
  written_ = vm::deep_copy(machine, current(machine, place_));
}

/// A collection's bounds change as it turns, but it must go on turning about the same point.
void PlaceChange::write(vm::Machine& machine, Value value) {
  Picture* picture = place_.form == Place::Form::Attribute ? place_.owner.to<Picture>() : nullptr;
  if (!picture || !picture->is_placeless() || key_of(machine, place_).second != "ANGLE")
    return machine.write(place_, value);
  const Point pivot = vm::position_of(machine.scene, *picture) + pivot_shift_;
  vm::turn_about(machine.scene, *picture, vm::to_finite(value, "ANGLE") - picture->placement.angle,
                 pivot);
  picture->placement.angle = value.number();
  pivot_shift_ = pivot - vm::position_of(machine.scene, *picture);
}

}  // namespace appl::stdlib
