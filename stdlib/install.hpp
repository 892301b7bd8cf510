#pragma once

#include "runtime/vm/machine.hpp"

namespace appl::stdlib {

/// Gives a new machine the prelude: the native words, and those written in APPL.
void install_prelude(vm::Machine& machine);

/// Answers USE, from the built-in modules or through the host.
lang::LoadedSource load_source(Host& host, const lang::UseRequest& request);
lang::SourceLoader source_loader(vm::Machine& machine);

}  // namespace appl::stdlib
