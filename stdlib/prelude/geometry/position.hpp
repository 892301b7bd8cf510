#pragma once

#include "stdlib/natives/library.hpp"

namespace appl::stdlib {

/// Three numbers for a picture in a space, and two for any other.
Value whole_position(const Call& call);
/// From a pair, a triple or a picture.
void set_position(const Call& call);

}  // namespace appl::stdlib
