// The commands that change something at once.
#include "runtime/picture/placement.hpp"
#include "runtime/vm/operators.hpp"
#include "stdlib/native/library.hpp"

namespace appl::stdlib {
namespace {

using lang::Op;
using vm::Reference;

void alter(vm::Machine& machine, Reference& attribute, Value picture, Value amount) {
  if (amount.is_number() &&
      machine.update_plainly(attribute, picture, [&](double old) { return old + amount.number(); }))
    return;
  if (machine.alter_by_program(attribute, picture, amount)) return;
  machine.set(
      attribute, picture,
      vm::arithmetic(machine.heap, Op::Add, machine.get_to_update(attribute, picture), amount));
}

void add_update(Library& library, const std::string& word, Op op) {
  library.command(word + " &place by $amount", [op](const Call& call) {
    const auto& place = call[0].as<vm::Place>();
    call.machine.write(place,
                       vm::arithmetic(call.machine.heap, op, call.machine.read(place), call[1]));
  });
  library
      .command(word + " @attr of P.0 by $amount",
               [op](const Call& call) {
                 Reference& attribute = vm::to_attribute(call[0]);
                 const auto change = [op, amount = call[2].number()](double old) {
                   return op == Op::Add ? old + amount : old * amount;
                 };
                 if (call[2].is_number() && call.machine.update_plainly(attribute, call[1], change))
                   return;
                 call.machine.set(
                     attribute, call[1],
                     vm::arithmetic(call.machine.heap, op,
                                    call.machine.get_to_update(attribute, call[1]), call[2]));
               })
      .keeps_points();
}

/// Moves a picture through its X and Y, which a program may have defined for its own types.
class Mover {
public:
  explicit Mover(vm::Machine& machine)
      : x_(machine.attribute("X")),
        y_(machine.attribute("Y")),
        replace_(machine.vocabulary.find(lang::Role::Command, "REPLACE", lang::prelude_unit)
                     .value()
                     .family) {}

  void to(const Call& call) const {
    vm::Machine& machine = call.machine;
    Picture& picture = call.picture(0);
    const Point place = call.point(1);
    if (!machine.claims.empty()) {
      machine.claims.take_over({&picture, "X"});
      machine.claims.take_over({&picture, "Y"});
    }
    const bool plain = picture.bindings.empty() && machine.vocabulary.is_prelude_only(replace_);
    if (plain) return vm::move_to(machine.scene, picture, place);
    machine.set(x_, &picture, place.x);
    machine.set(y_, &picture, place.y);
  }

  /// An axis that it does not move along keeps its LET.
  void by(const Call& call) const {
    const Point shift = call.point(1);
    if (shift.x != 0) alter(call.machine, x_, &call.picture(0), shift.x);
    if (shift.y != 0) alter(call.machine, y_, &call.picture(0), shift.y);
  }

private:
  Reference& x_;
  Reference& y_;
  lang::FamilyId replace_;
};

}  // namespace

void add_operations(Library& library) {
  library.command("REPLACE &place by $value",
                  [](const Call& call) { call.machine.write(call[0].as<vm::Place>(), call[1]); });
  library
      .command(
          "REPLACE @attr of P.0 by $value",
          [](const Call& call) { call.machine.store(vm::to_attribute(call[0]), call[1], call[2]); })
      .keeps_points();
  add_update(library, "ALTER", Op::Add);
  add_update(library, "SCALEUP", Op::Multiply);

  const Mover mover(library.machine);
  library.command("MOVE P.0 to x,y", [mover](const Call& call) { mover.to(call); }).keeps_points();
  library.command("MOVE P.0 by dx,dy", [mover](const Call& call) { mover.by(call); })
      .keeps_points();
  library
      .command("ROTATE P.0 by angle",
               [angle = &library.machine.attribute("ANGLE")](const Call& call) {
                 alter(call.machine, *angle, &call.picture(0), call.finite(1));
               })
      .keeps_points();
}

}  // namespace appl::stdlib
