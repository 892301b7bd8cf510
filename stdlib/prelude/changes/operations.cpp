// The commands that change something at once.
#include "runtime/vm/operators.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

using lang::Op;
using vm::Reference;

template <Op Which>
bool update_plainly(vm::Machine& machine, std::span<Value> values) {
  const auto change = [amount = values[2].number()](double old) {
    return Which == Op::Add ? old + amount : old * amount;
  };
  return values[0].to<Reference>() && values[2].is_number() &&
         machine.update_plainly(values[0].as<Reference>(), values[1], change);
}

template <Op Which>
void add_update(Library& library, const std::string& word) {
  library.command(word + " &place by $amount", [](const Call& call) {
    const auto& place = call[0].as<vm::Place>();
    call.machine.write(place,
                       vm::arithmetic(call.machine.heap, Which, call.machine.read(place), call[1]));
  });
  library
      .command(word + " @attr of P.0 by $amount",
               [](const Call& call) {
                 Reference& attribute = vm::to_attribute(call[0]);
                 if (update_plainly<Which>(call.machine, call.values)) return;
                 call.machine.set(
                     attribute, call[1],
                     vm::arithmetic(call.machine.heap, Which,
                                    call.machine.get_to_update(attribute, call[1]), call[2]));
               })
      .keeps_points()
      .shortcut(update_plainly<Which>);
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
  add_update<Op::Add>(library, "ALTER");
  add_update<Op::Multiply>(library, "SCALEUP");
}

}  // namespace appl::stdlib
