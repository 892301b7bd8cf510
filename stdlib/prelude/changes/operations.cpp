// The commands that change something at once.
#include "runtime/vm/operators.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

using lang::Op;
using vm::Reference;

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

}  // namespace

void install_operations(Library& library) {
  library.command("REPLACE &place by $value",
                  [](const Call& call) { call.machine.write(call[0].as<vm::Place>(), call[1]); });
  library
      .command(
          "REPLACE @attr of P.0 by $value",
          [](const Call& call) { call.machine.store(vm::to_attribute(call[0]), call[1], call[2]); })
      .keeps_points();
  add_update(library, "ALTER", Op::Add);
  add_update(library, "SCALEUP", Op::Multiply);
}

}  // namespace appl::stdlib
