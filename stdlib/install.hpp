#pragma once

#include "runtime/vm/standard_library.hpp"

namespace appl::stdlib {

vm::StandardLibrary standard_library();

}  // namespace appl::stdlib
