#pragma once

#include "stdlib/natives/library.hpp"

/// Warnings of what is allowed, but seldom shows what was meant.
namespace appl::stdlib {

/// For a picture that is about to morph.
void warn_if_unseen(vm::Machine& machine, Picture& picture);

}  // namespace appl::stdlib
