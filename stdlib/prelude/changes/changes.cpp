// The native steps under the prelude's ANIMATE and its kin. Each maker gives an aggregate of
// changes, which _SHOW shows together.
#include "runtime/picture/placement.hpp"
#include "stdlib/prelude/changes/change.hpp"

namespace appl::stdlib {
namespace {

using vm::Place;

class TurnAbout : public Change {
public:
  TurnAbout(Picture& picture, double angle, Point pivot)
      : picture_(picture), angle_(angle), pivot_(pivot) {}

  std::size_t trace(vm::Heap& heap) override {
    heap.mark(&picture_);
    return sizeof(*this);
  }

  void note(vm::Machine& machine) override { note_move(machine, picture_, vm::NoFacets); }

  void show(vm::Machine& machine, double t) override {
    machine.bindings.refresh(picture_, vm::Geometry);
    vm::Bindings::release(picture_, machine.attribute("ANGLE").family, vm::Position);
    vm::turn_about(machine.scene, picture_, angle_ * t - angle_ * std::exchange(shown_, t), pivot_);
  }

private:
  Picture& picture_;
  double angle_;
  Point pivot_;
  double shown_ = 0;
};

/// Those that a style changes in. A group whose parts come and go changes as one, so that the parts
/// which are made meanwhile keep up.
std::vector<Picture*> changing_parts(vm::Machine& machine, Picture& whole,
                                     const vm::Attribute& style) {
  std::vector<Picture*> parts = styled_pictures(machine.scene, whole, style.of_whole);
  if (style.of_whole || !machine.scene.needs_survey) return parts;
  const std::vector<lang::TypeId> types = types_with_own(machine, "MAKEPARTS");
  for (Picture*& part : parts) {
    for (Picture* group = part == &whole ? nullptr : part->group; group && group != whole.group;
         group = group->group) {
      if (std::ranges::any_of(types, [&](lang::TypeId type) { return group->lineage->find(type); }))
        part = group;
    }
  }
  parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
  return parts;
}

bool is_pair(Value value) {
  return value.is_aggregate() && value.as<vm::Aggregate>().items.size() == 2 &&
         std::ranges::all_of(value.as<vm::Aggregate>().items, &Value::is_number);
}

/// A style of a collection changes in each member from that member's own start.
Value change_place(const Call& call, bool relative) {
  vm::Machine& machine = call.machine;
  auto& place = call[0].as<Place>();
  std::vector<Value> changes;
  const vm::Body* body = built_in_body(machine, place);
  if (body && body->style && body->style->takes_shader)
    vm::fail("one FILTER cannot change gradually into another",
             "animate a name that it reads, as after LET FILTER of P.0 be BLOCKS(side)");
  if (body && body->style &&
      machine.vocabulary.is_prelude_only(place.key.as<vm::Reference>().family)) {
    for (Picture* member : changing_parts(machine, place.owner.as<Picture>(), *body->style)) {
      changes.emplace_back(&machine.heap.make<PlaceChange>(
          machine, machine.heap.make<Place>(place.form, member, place.key), call[1], relative));
    }
  }
  if (body && body->word == "POSITION" && is_pair(call[1]) &&
      !machine.is_set_by_program(place.key.as<vm::Reference>(), place.owner)) {
    // As for MOVE, so that this and a change of X or Y take over from each other.
    for (const std::size_t at : {0, 1}) {
      changes.emplace_back(&machine.heap.make<PlaceChange>(
          machine, attribute_place(machine, at == 0 ? "X" : "Y", place.owner.as<Picture>()),
          call.list(1).items[at], relative));
    }
  }
  if (changes.empty())
    changes.emplace_back(&machine.heap.make<PlaceChange>(machine, place, call[1], relative));
  return all_of(call, changes);
}

void show_step(const Call& call) {
  const double t = eased_share(call, 1);
  for (const Value change : call.list(0).items) {
    change.as<Change>().note(call.machine);
    change.as<Change>().show(call.machine, t);
  }
}

}  // namespace

void install_changes(Library& library) {
  library.function("_TO(&place, $goal)", [](const Call& call) { return change_place(call, false); })
      .gives(Kind::Aggregate);
  library
      .function("_BY(&place, $amount)", [](const Call& call) { return change_place(call, true); })
      .gives(Kind::Aggregate);
  library
      .function("_ABOUT(P.0, angle, x, y)",
                [](const Call& call) {
                  return all_of(call, {&call.machine.heap.make<TurnAbout>(
                                          call.picture(0), call.finite(1), call.point(2))});
                })
      .gives(Kind::Aggregate);
  library
      .function("_STEPS(frames)",
                [](const Call& call) {
                  return call.machine.agenda.spend_fraction(vm::to_number(call[0], "`over`"));
                })
      .gives(Kind::Number);
  library.command("_TICK count = 1", [](const Call& call) {
    call.machine.agenda.take_steps(call.given(0) ? extent(call, 0) : 1);
  });
  library.command("_RETIME by pace every stride", [](const Call& call) {
    call.machine.agenda.retime(call.finite(0), call.finite(1));
  });
  library.command("_SHOW CHANGES at t", show_step);
  library.command("_SHOWALL CHANGES", [](const Call& call) {
    for (const Value change : call.list(0).items) change.as<Change>().show(call.machine, 1);
  });
}

}  // namespace appl::stdlib
