#include "runtime/vm/loops.hpp"

#include <cmath>

#include "runtime/vm/conversions.hpp"
#include "runtime/vm/elements.hpp"
#include "runtime/vm/error.hpp"

namespace appl::vm {

void start_count(Value* state) {
  // So that `0 to 0.3 STEP 0.1` reaches its end.
  constexpr double slack = 1e-9;
  const double first = to_finite(state[0], "FOR");
  const double last = to_finite(state[1], "FOR");
  const double step = to_finite(state[2], "STEP");
  if (step == 0) fail("with a STEP of 0 this loop would never reach its end");
  state[1] = std::floor((last - first) / step + slack) + 1;
  state[3] = 0.0;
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
  auto& copy = heap.make<Aggregate>();
  heap.reserve(copy.items, list.items.size());
  copy.items = list.items;
  state[0] = &copy;
}

}  // namespace appl::vm
