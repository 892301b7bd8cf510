#pragma once

#include "runtime/values/value.hpp"

namespace appl::vm {

class Machine;

/// Copies deeply. What was shared inside the original is shared inside the copy, and origins,
/// attributes and LETs that point inside it point into the copy. The copy joins nothing.
Value deep_copy(Machine& machine, Value original);

}  // namespace appl::vm
