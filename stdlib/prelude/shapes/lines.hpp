#pragma once

#include "runtime/frame/path.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {

/// The way along an argument's outlines, or from point to point of a collection. It is never empty.
Contour route_of(const Call& call, std::size_t index, const Picture& frame);

}  // namespace appl::stdlib
