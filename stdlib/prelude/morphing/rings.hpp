#pragma once

#include "runtime/frame/path.hpp"

namespace appl::stdlib {

/// One closed or open piece of a path. Closed ones run anticlockwise, and holes clockwise.
struct Ring {
  Contour contour;
  Box box{};
  bool is_hole = false;
  bool was_reversed = false;
  std::vector<std::size_t> holes{};  ///< The rings that are cut from it.
};

std::vector<Ring> rings_of(const Path& path);

Contour reversed(const Contour& contour);

/// Each outline of a path, with its holes.
std::vector<Path> islands_of(const Path& path);

}  // namespace appl::stdlib
