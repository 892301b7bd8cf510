// The inner loop. It handles only the common case of the common instructions, and leaves the rest
// to `execute` in instructions.cpp.
//
// The rooting rules:
// 1. Garbage is collected only between instructions, when every live value is in a register, a
//    global or an object. So C++ may hold any value in a local for as long as it runs.
// 2. When C++ enters script, everything that exists is pinned until that script returns. So rule 1
//    holds across such calls too.
// 3. Script entered from C++ runs on a strand of its own, so the caller's registers do not move.
#include <fmt/format.h>
#include "runtime/vm/loops.hpp"
#include "runtime/vm/machine.hpp"
#include "runtime/vm/operators.hpp"

namespace appl::vm {
namespace {

using lang::Instruction;
using lang::Op;

template <typename Operation>
[[gnu::always_inline]] inline bool on_numbers(Value& result, Value a, Value b,
                                              Operation operation) {
  if (!a.is_number() || !b.is_number()) [[unlikely]]
    return false;
  result = operation(a.number(), b.number());
  return true;
}

template <typename Operation>
[[gnu::always_inline]] inline bool divides(Value& result, Value a, Value b, Operation operation) {
  return b.number() != 0 && on_numbers(result, a, b, operation);
}

/// Takes the Jump after a test, or steps over it.
[[gnu::always_inline]] inline void branch(const Instruction*& next, bool result) {
  next += result == (next[-1].flag != 0) ? next->wide() + 1 : 1;
}

template <typename Relation>
[[gnu::always_inline]] inline bool test(const Instruction*& next, Value a, Value b,
                                        Relation relation) {
  if (!a.is_number() || !b.is_number()) [[unlikely]]
    return false;
  branch(next, relation(a.number(), b.number()));
  return true;
}

/// The element of a scalar aggregate at a position that is in range; else null.
[[gnu::always_inline]] inline Value* element_at(Value list, Value position) {
  if (!list.is_aggregate()) return nullptr;
  std::vector<Value>& items = list.as<Aggregate>().items;
  const double number = position.number();  // NaN if it is no number, which fails the next test.
  if (!(number >= 1 && number <= static_cast<double>(std::ssize(items)))) return nullptr;
  return &items[static_cast<std::int64_t>(number - 0.5)];
}

}  // namespace

void Machine::refuel() {
  // Little, so that even a loop of slow commands meets an interrupt soon.
  constexpr std::int64_t ration = 500;
  if (interrupt_wanted || host.interrupted()) abort_interrupted();
  if (budget <= 0) {
    abort_script(
        fmt::format("the script has used up its fuel of {} calls and loop passes", limits.fuel),
        "does a loop go on without pausing?");
  }
  fuel = std::min(budget, ration);
  budget -= fuel;
}

Machine::Outcome Machine::run(Strand& strand) {
  Strand* const outer = std::exchange(running_, &strand);
  strand.yielding = false;
  while (true) {
    try {
      try {
        const Outcome outcome = interpret(strand);
        running_ = outer;
        return outcome;
      } catch (const ScriptError&) {
        throw;
      } catch (const std::bad_alloc&) {
        abort_script("this machine has run out of memory");
      } catch (const std::exception& failure) {
        fail(failure.what());
      } catch (...) {
        fail("the host threw an exception");
      }
    } catch (ScriptError& error) {
      if (!std::exchange(error.located, true)) locate(error.diagnostic, strand);
      if (recover(strand, error)) continue;
      running_ = outer;
      throw;
    }
  }
}

// Long, because one flat switch is what makes it fast.
Machine::Outcome Machine::interpret(Strand& strand) {
  while (true) {
    Activation* current = &strand.calls.back();
    const Instruction* next = current->next;
    const Value* constants = current->code->constants.data();
    Value* r = strand.registers.data() + current->base;
    const auto resume = [&] {
      current = &strand.calls.back();
      next = current->next;
      constants = current->code->constants.data();
      r = strand.registers.data() + current->base;
    };

    bool handled = true;
    while (handled) {
      const Instruction& i = *next++;
      switch (i.op) {
        case Op::Move: r[i.a] = r[i.b]; break;
        case Op::LoadConstant: r[i.a] = constants[i.wide()]; break;
        case Op::LoadReference: r[i.a] = current->code->references[i.wide()]; break;
        case Op::Unbind: r[i.a] = Value::unbound(); break;
        case Op::GetGlobal:
          handled = !globals_[i.wide()].is_lazy();
          if (handled) r[i.a] = globals_[i.wide()];
          break;
        case Op::SetGlobal: globals_[i.wide()] = r[i.a]; break;
        case Op::GetCell:
          handled = !r[i.b].as<Cell>().value.is_lazy();
          if (handled) r[i.a] = r[i.b].as<Cell>().value;
          break;
        case Op::SetCell: r[i.b].as<Cell>().value = r[i.a]; break;
        case Op::CheckBound: handled = !r[i.a].is_unbound(); break;
        case Op::CheckKind: {
          const auto kind = static_cast<lang::Kind>(i.flag);
          handled = kind == lang::Kind::Scalar ? !r[i.a].is_list()
                    : kind == lang::Kind::Aggregate
                        ? r[i.a].is_aggregate()
                        : kind == lang::Kind::Picture && r[i.a].is_picture();
          break;
        }

        case Op::Add: handled = on_numbers(r[i.a], r[i.b], r[i.c], std::plus()); break;
        case Op::Subtract: handled = on_numbers(r[i.a], r[i.b], r[i.c], std::minus()); break;
        case Op::Multiply: handled = on_numbers(r[i.a], r[i.b], r[i.c], std::multiplies()); break;
        case Op::Divide: handled = divides(r[i.a], r[i.b], r[i.c], std::divides()); break;
        case Op::Modulo: handled = divides(r[i.a], r[i.b], r[i.c], modulo); break;
        case Op::AddK: handled = on_numbers(r[i.a], r[i.b], constants[i.c], std::plus()); break;
        case Op::SubtractK:
          handled = on_numbers(r[i.a], r[i.b], constants[i.c], std::minus());
          break;
        case Op::MultiplyK:
          handled = on_numbers(r[i.a], r[i.b], constants[i.c], std::multiplies());
          break;
        case Op::DivideK: handled = divides(r[i.a], r[i.b], constants[i.c], std::divides()); break;
        case Op::ModuloK: handled = divides(r[i.a], r[i.b], constants[i.c], modulo); break;
        case Op::Negate: handled = on_numbers(r[i.a], r[i.b], -1.0, std::multiplies()); break;

        case Op::Equal: handled = test(next, r[i.a], r[i.b], std::equal_to()); break;
        case Op::Less: handled = test(next, r[i.a], r[i.b], std::less()); break;
        case Op::LessEqual: handled = test(next, r[i.a], r[i.b], std::less_equal()); break;
        case Op::Greater: handled = test(next, r[i.a], r[i.b], std::greater()); break;
        case Op::GreaterEqual: handled = test(next, r[i.a], r[i.b], std::greater_equal()); break;
        case Op::EqualK: handled = test(next, r[i.a], constants[i.b], std::equal_to()); break;
        case Op::LessK: handled = test(next, r[i.a], constants[i.b], std::less()); break;
        case Op::LessEqualK: handled = test(next, r[i.a], constants[i.b], std::less_equal()); break;
        case Op::GreaterK: handled = test(next, r[i.a], constants[i.b], std::greater()); break;
        case Op::GreaterEqualK:
          handled = test(next, r[i.a], constants[i.b], std::greater_equal());
          break;
        case Op::IsTrue:
          handled = r[i.a].is_truth();
          if (handled) branch(next, r[i.a].truth());
          break;
        case Op::IsBound: branch(next, !r[i.a].is_unbound()); break;

        case Op::Jump: next += i.wide(); break;
        case Op::Loop:
          handled = --fuel > 0;
          if (handled) next += i.wide();
          break;
        case Op::CountNext:
        case Op::WalkNext:
          handled = --fuel > 0;
          if (handled && step_loop(i.op, r + i.a)) next += i.wide();
          break;

        case Op::GetElement: {
          const Value* element = element_at(r[i.b], r[i.c]);
          handled = element != nullptr;
          if (handled) r[i.a] = *element;
          break;
        }
        case Op::SetElement: {
          Value* element = element_at(r[i.b], r[i.c]);
          handled = element != nullptr && !r[i.a].is_picture();
          if (handled) *element = r[i.a];
          break;
        }

        case Op::Call: {
          Site& site = current->code->sites[i.wide()];
          current->next = next;
          handled = --fuel > 0 && !heap.due() && !bindings.any();
          if (!handled) break;
          const Target& target = dispatcher.choose(site, r + i.a);
          handled = target.direct;
          if (!handled) break;
          if (target.body->code) {
            enter(strand, *target.body->code, current->base + i.a);
            resume();
          } else {
            r[i.a] = target.body->native(
                {*this, {r + i.a, static_cast<std::size_t>(site.registers)}, target.body->word});
            if (strand.yielding) return Outcome::Yielded;
          }
          break;
        }
        case Op::Return:
          r[0] = i.flag != 0 ? Value() : r[i.a];
          strand.calls.pop_back();
          if (strand.calls.empty()) return Outcome::Finished;
          resume();
          break;
        default: handled = false;
      }
    }

    current->next = next;
    execute(strand, next[-1]);
    if (heap.due()) collect_garbage();
    if (strand.yielding) return Outcome::Yielded;
    // A call has paid already, so what a step does never depends on when garbage is collected.
    if (next[-1].op != Op::Call) --fuel;
    if (fuel > 0) continue;
    if (depth_ == 0) return Outcome::OutOfFuel;
    refuel();
    overdrawn_ = true;
  }
}

}  // namespace appl::vm
