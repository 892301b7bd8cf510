#pragma once

#include "lang/bytecode/instruction.hpp"
#include "runtime/vm/list.hpp"

/// FOR and FOREACH keep their state in five registers:
///
///     FOR      first, passes, step,  passes done, the number
///     FOREACH  a copy, position, last, 1 or -1,     the element
namespace appl::vm {

void start_count(Value* state);
void start_walk(Heap& heap, Value* state, bool backwards);

/// Whether there is another pass.
[[gnu::always_inline]] inline bool step_loop(lang::Op op, Value* state) {
  if (op == lang::Op::CountNext) {
    const double done = state[3].number();
    if (done >= state[1].number()) return false;
    state[3] = done + 1;
    // Multiplying, where adding up fractional steps would drift.
    state[4] = state[0].number() + done * state[2].number();
    return true;
  }
  const double position = state[1].number() + state[3].number();
  if ((position - state[2].number()) * state[3].number() > 0) return false;
  state[1] = position;
  state[4] = state[0].as<Aggregate>().items[static_cast<std::int64_t>(position) - 1];
  return true;
}

}  // namespace appl::vm
