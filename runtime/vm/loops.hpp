#pragma once

#include "runtime/values/list.hpp"

/// FOR and FOREACH keep their state in registers:
///
///     FOR      first, passes, step,  passes done, the number, the next number
///     FOREACH  a copy, position, last, 1 or -1,     the element
namespace appl::vm {

/// A count of passes is kept as an integer, which the next pass can read much sooner. To all else
/// it looks like a very small number.
inline Value tally(std::int64_t count) { return std::bit_cast<double>(count); }
inline std::int64_t tally_in(Value value) { return std::bit_cast<std::int64_t>(value); }

/// So that `0 to 0.3 STEP 0.1` reaches its end.
constexpr double count_slack = 1e-9;

void start_walk(Heap& heap, Value* state, bool backwards);
void start_count(Value* state);
/// Does that for the usual loop, with a step of 1 over a modest range.
inline bool start_plain_count(Value* state) {
  const double span = state[1].number() - state[0].number();
  if (!state[2].same_as(1.0) || !(span >= 0 && span < 1e9)) return false;
  state[1] = tally(static_cast<std::int64_t>(span + count_slack) + 1);
  state[3] = tally(0);
  state[5] = state[0];
  return true;
}

/// Whether FOR has another pass, whose number it then gives.
[[gnu::always_inline]] inline bool count(Value* state, Value& number) {
  const std::int64_t done = tally_in(state[3]);
  if (done >= tally_in(state[1])) return false;
  state[3] = tally(done + 1);
  state[4] = number = state[5];
  // Multiplying, where adding up fractional steps would drift; and a pass early, so that nothing
  // waits for it.
  state[5] = state[0].number() + static_cast<double>(done + 1) * state[2].number();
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
