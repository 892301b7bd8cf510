#pragma once

#include <string>

#include "runtime/values/value.hpp"

namespace appl::vm {

class Machine;

/// A PARAMETER's value: its setting, read as the same kind of thing as its default, or the default.
Value parameter_value(Machine& machine, const std::string& name, Value fallback);

}  // namespace appl::vm
