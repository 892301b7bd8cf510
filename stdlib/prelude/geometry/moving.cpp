// MOVE and ROTATE, when they take no time.
#include "runtime/picture/placement.hpp"
#include "runtime/vm/operators.hpp"
#include "stdlib/natives/library.hpp"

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

void install_moving(Library& library) {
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
