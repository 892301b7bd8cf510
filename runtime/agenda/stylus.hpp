#pragma once

#include "runtime/input/devices.hpp"
#include "runtime/values/value.hpp"

/// The stylus as programs see it, which depends on whether the clock is running. Those that must
/// wait for live input return NONE, and are tried again.
namespace appl::vm {

class Machine;

Value read_stylus(Machine& machine);      ///< STYLUS
Value touch_stylus(Machine& machine);     ///< at STYLUS
Value pointed_picture(Machine& machine);  ///< INPUT
Value test_stylus(Machine& machine, Devices::Stylus wanted);

/// Moves the STYLUS point to where this tick has it, for pictures that follow it.
void follow_stylus(Machine& machine);

}  // namespace appl::vm
