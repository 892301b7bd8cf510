#include "runtime/vm/loops.hpp"

#include <cmath>

#include "runtime/values/error.hpp"
#include "runtime/vm/conversions.hpp"
#include "runtime/vm/elements.hpp"

namespace appl::vm {

void start_count(Value* state) {
  const double first = state[0].number();
  const double last = state[1].number();
  const double step = state[2].number();
  if (!std::isfinite(first + last + step)) {
    for (const int at : {0, 1, 2}) to_finite(state[at], at < 2 ? "FOR" : "STEP");
  }
  if (step == 0) fail("with a STEP of 0 this loop would never reach its end");
  const double passes = std::floor((last - first) / step + count_slack) + 1;
  state[1] = tally(static_cast<std::int64_t>(std::clamp(passes, 0.0, 1e18)));
  state[3] = tally(0);
  state[5] = first;
}

void start_walk(Heap& heap, Value* state, bool backwards) {
  const List& list = to_list(state[0], "FOREACH");
  const auto size = static_cast<double>(list.items.size());
  const auto bound = [&](Value position, bool at_end) {
    return position.is_none() ? (at_end ? size : 1)
                              : static_cast<double>(index_of(list, position)) + 1;
  };
  const double step = backwards ? -1 : 1;
  state[1] = bound(state[1], backwards) - step;
  state[2] = bound(state[2], !backwards);
  state[3] = step;
  state[0] = &make_aggregate(heap, list.items);
}

}  // namespace appl::vm
