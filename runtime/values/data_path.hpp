#pragma once

#include "runtime/values/error.hpp"
#include "runtime/values/limits.hpp"
#include "runtime/values/value.hpp"

namespace appl::vm {

[[noreturn]] inline void fail_holds_itself() {
  fail("this aggregate holds itself, so walking it would never end",
       "TAKE it out of itself, or PUT a copy in");
}

[[noreturn]] inline void fail_too_many_instanced() {
  fail(fmt::format("instances, mattes and shadows repeat more than {} pictures here",
                   max_instanced));
}

/// One step of a walk that recurses into aggregates. It refuses cycles, and depths that would
/// overflow the stack.
class DataPath {
public:
  DataPath(const Object& list, const DataPath* above)
      : list_(list), above_(above), depth_(above ? above->depth_ + 1 : 1) {
    for (const DataPath* step = above; step; step = step->above_) {
      if (&step->list_ == &list) fail_holds_itself();
    }
    if (depth_ > max_data_depth)
      abort_script(fmt::format("aggregates are nested more than {} deep", max_data_depth));
  }

private:
  const Object& list_;
  const DataPath* above_;
  int depth_;
};

}  // namespace appl::vm
