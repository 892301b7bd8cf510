#include "stdlib/prelude/changes/change.hpp"

#include "runtime/frame/path.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/vm/copy.hpp"
#include "runtime/vm/elements.hpp"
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

bool is_record(Value value) {
  if (!value.is_aggregate() || !value.as<vm::Aggregate>().has_keys()) return false;
  for (std::size_t at = 0; at < value.as<vm::Aggregate>().items.size(); ++at) {
    if (!value.as<vm::Aggregate>().key_at(at)) return false;
  }
  return true;
}

/// Records change key by key. Amounts may leave keys out, for what is not to change.
Value in_order_of(vm::Heap& heap, Value given, Value model, bool are_amounts) {
  if (!is_record(given) || !is_record(model)) return given;
  const auto& from = given.as<vm::Aggregate>();
  const auto& order = model.as<vm::Aggregate>();
  auto& ordered = heap.make<vm::Aggregate>();
  std::size_t found = 0;
  for (std::size_t at = 0; at < order.items.size(); ++at) {
    const std::optional<std::size_t> own = from.find_key(*order.key_at(at));
    if (!own && !are_amounts) return given;
    ordered.append(heap,
                   own ? in_order_of(heap, from.items[*own], order.items[at], are_amounts) : 0.0);
    found += own ? 1 : 0;
  }
  ordered.copy_keys(heap, order);
  return found == from.items.size() ? &ordered : given;
}

}  // namespace

Place& attribute_place(vm::Machine& machine, const std::string& word, Picture& picture) {
  return machine.heap.make<Place>(Place::Form::Attribute, &picture, &machine.attribute(word));
}

const vm::Body* built_in_body(vm::Machine& machine, const Place& place) {
  if (place.form != Place::Form::Attribute || !place.owner.is_picture()) return nullptr;
  const lang::DefinitionId first =
      machine.vocabulary.first_of(place.key.as<vm::Reference>().family);
  const lang::Definition& definition = machine.vocabulary.definition(first);
  return definition.unit == lang::prelude_unit ||
                 (!definition.source.file && definition.unit != lang::host_unit)
             ? &machine.dispatcher.body(first)
             : nullptr;
}

double eased_share(const Call& call, std::size_t index) {
  if (call[index].to<vm::Closure>())
    vm::fail("this makes an easing, but is not one itself",
             "give it its arguments, as in using SPRINGY(0.4)");
  const double t = vm::to_finite(call[index], "the result of an easing");
  // An easing's own rounding must not keep the last frame from the goal.
  return std::abs(t - 1) < 1e-9 ? 1 : t;
}

Value all_of(const Call& call, const std::vector<Value>& changes) {
  return vm::make_list(call.machine, changes, Kind::Aggregate);
}

void note_move(vm::Machine& machine, Picture& picture, vm::Facets sets) {
  if (!picture.is_placeless())
    return machine.claims.note({&picture, nullptr, sets, picture.placement()});
  for (Picture* member : machine.scene.reach(picture, vm::Scene::Reach::Collections))
    machine.claims.note({member, nullptr, vm::NoFacets, member->placement()});
}

PlaceChange::PlaceChange(vm::Machine& machine, Place& place, Value goal, bool relative)
    : place_(place),
      built_in_(built_in_body(machine, place)),
      start_(vm::deep_copy(machine, current(machine, place))),
      goal_(vm::deep_copy(machine, goal)),
      relative_(relative),
      claim_(machine.claims.join(key_of(machine, place))),
      generation_(relative ? claim_->generation : ++claim_->generation),
      written_(start_) {
  if (!relative) claim_->added = 0;
  if (relative) goal_ = in_order_of(machine.heap, goal_, start_, true);
  if (!relative) start_ = in_order_of(machine.heap, start_, goal_, false);
}

std::size_t PlaceChange::trace(vm::Heap& heap) {
  for (const Value value : {Value(&place_), start_, goal_, written_}) heap.mark(value);
  return sizeof(*this);
}

void PlaceChange::show(vm::Machine& machine, double t) {
  if (taken_over()) return;
  if (relative_) return show_relative(machine, t);
  if (t == 1) return put(machine, goal_);
  const vm::Attribute* row = built_in_ && !start_.is_number() ? built_in_->style : nullptr;
  if (row) {
    const vm::Setting from = to_setting(*row, start_);
    const vm::Setting to = to_setting(*row, goal_);
    if (row->is_gradual(from, to))
      return put(machine, to_value(machine.heap, *row, row->blend(from, to, t)));
  }
  put(machine, vm::interpolate(machine.heap, start_, goal_, t));
}

void PlaceChange::note(vm::Machine& machine) {
  if (!built_in_ || taken_over()) return;
  auto& picture = place_.owner.as<Picture>();
  if (built_in_->style)
    machine.claims.note({&picture, built_in_->style, vm::NoFacets, picture.placement()});
  if ((built_in_->writes & (vm::Position | vm::Turn)) != 0)
    note_move(machine, picture, relative_ ? vm::NoFacets : built_in_->writes);
  if (built_in_->writes == vm::Deep || built_in_->writes == vm::Tilt)
    note_move(machine, picture, built_in_->writes);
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
  if (!picture || !picture->is_placeless() || !built_in_ || built_in_->writes != vm::Angle)
    return machine.write(place_, value);
  const Point pivot = vm::position_of(machine.scene, *picture) + pivot_shift_;
  vm::turn_about(machine.scene, *picture,
                 vm::to_finite(value, "ANGLE") - picture->placement().angle, pivot);
  picture->place().angle = value.number();
  pivot_shift_ = pivot - vm::position_of(machine.scene, *picture);
}

std::vector<lang::TypeId> types_with_own(const vm::Machine& machine, const std::string& word) {
  const lang::Vocabulary& vocabulary = machine.vocabulary;
  std::vector<lang::TypeId> types;
  for (const lang::DefinitionId id :
       vocabulary
           .family(vocabulary.find(lang::Role::Command, word, lang::prelude_unit).value().family)
           .members) {
    const lang::Definition& definition = vocabulary.definition(id);
    const std::vector<lang::Parameter>& parameters = definition.header.parameters;
    if (definition.unit != lang::prelude_unit && machine.dispatcher.order_of(id) > 0 &&
        !parameters.empty() && parameters[0].type != lang::no_id)
      types.push_back(parameters[0].type);
  }
  return types;
}

}  // namespace appl::stdlib
