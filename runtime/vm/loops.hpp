#pragma once

#include "runtime/values/list.hpp"

/// FOR and FOREACH keep their state in registers:
///
///     FOR      first, passes, step,  passes done, the number, the next number
///     FOREACH  a copy, position, last, 1 or -1,     the element
namespace appl::vm {

void start_count(Value* state);
void start_walk(Heap& heap, Value* state, bool backwards);

/// Whether FOR has another pass, whose number it then gives.
[[gnu::always_inline]] inline bool count(Value* state, Value& number) {
  const double done = state[3].number();
  if (done >= state[1].number()) return false;
  state[4] = number = state[5];
  state[3] = done + 1;
  // Multiplying, where adding up fractional steps would drift; and a pass early, so that nothing
  // waits for it.
  state[5] = state[0].number() + (done + 1) * state[2].number();
  return true;
}

/// Whether FOREACH has another pass.
[[gnu::always_inline]] inline bool walk(Value* state) {
  const double position = state[1].number() + state[3].number();
  if ((position - state[2].number()) * state[3].number() > 0) return false;
  state[1] = position;
  state[4] = state[0].as<Aggregate>().items[static_cast<std::int64_t>(position) - 1];
  return true;
}

}  // namespace appl::vm
