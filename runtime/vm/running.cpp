// Around the inner loop: fuel, interrupts and errors.
#include <fmt/format.h>

#include "runtime/vm/machine.hpp"

namespace appl::vm {

void Machine::check_interrupts() {
  if (interrupt_wanted || host.interrupted()) abort_interrupted();
}

void Machine::refuel() {
  // Little, so that even a loop of slow commands meets an interrupt soon.
  constexpr std::int64_t ration = 500;
  check_interrupts();
  if (budget <= 0) {
    abort_script(
        fmt::format("the script has used up its fuel of {} calls and loop passes", limits.fuel),
        "does a loop go on without pausing?");
  }
  if (profiler) profiler->end_slice(running_ ? *running_ : agenda.current());
  fuel = std::min(budget, profiler ? Profiler::slice : ration);
  budget -= fuel;
}

Machine::Outcome Machine::run(Strand& strand) {
  Strand* const outer = std::exchange(running_, &strand);
  strand.yielding = false;
  while (true) {
    try {
      try {
        const Outcome outcome = interpret(&strand);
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

std::optional<Machine::Outcome> Machine::step_slowly(Strand& strand,
                                                     const lang::Instruction& instruction) {
  // Before a loop's jump is taken, so that it is blamed, and not the line above it.
  if (fuel <= 1) {
    patience.check();
    if (depth_ > 0) {
      refuel();
      overdrawn_ = true;
    }
  }
  execute(strand, instruction);
  // A call has paid already, so what a step does never depends on what is cached or collected.
  if (instruction.op != lang::Op::Call) --fuel;
  if (heap.due()) collect_garbage();
  if (strand.yielding) return Outcome::Yielded;
  // An assignment is finished first, or `reload_mirrors` would undo it.
  if (fuel > 0 || strand.calls.back().next->op == lang::Op::SetGlobal) return std::nullopt;
  if (depth_ == 0) return Outcome::OutOfFuel;
  refuel();
  overdrawn_ = true;
  return std::nullopt;
}

}  // namespace appl::vm
