#pragma once

#include "stdlib/prelude/changes/change.hpp"
#include "stdlib/prelude/morphing/pairing.hpp"

namespace appl::stdlib {

/// One picture on its way to a goal, which is a likeness that it may take parts from.
struct Morphing : Change {
  /// After the last step, if that showed all of it: the picture becomes the goal's kind.
  virtual void arrive(vm::Machine& /*machine*/) {}
};

using Morphings = std::vector<Morphing*>;

/// Adds what takes the picture to the goal, and its members to the goal's. `model` is never
/// deleted.
void plan_morph(vm::Machine& machine, Picture& picture, Picture& goal, const Picture& model,
                const Matching& matching, Morphings& all);

}  // namespace appl::stdlib
