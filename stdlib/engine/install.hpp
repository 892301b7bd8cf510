#pragma once

#include "runtime/vm/machine.hpp"

namespace appl::stdlib {

/// Gives a new machine the prelude: the native words, and those written in APPL.
void install_prelude(vm::Machine& machine);

lang::SourceLoader source_loader(vm::Machine& machine);

}  // namespace appl::stdlib
