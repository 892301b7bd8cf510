#pragma once

#include <span>

#include "runtime/values/value.hpp"

namespace appl::vm {

class Machine;

/// A PARAMETER's value: its setting, read as the same kind of thing as its default, or the default.
/// The parts are those of Primitive::Parameter.
Value parameter_value(Machine& machine, std::span<const Value> parts);

}  // namespace appl::vm
