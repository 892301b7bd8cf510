#pragma once

#include "runtime/frame/path.hpp"

namespace appl::stdlib::motion {

/// Anticlockwise.
using Polygon = std::vector<Point>;

/// Convex polygons of at most `most_corners` that together cover the inside of some outlines.
std::vector<Polygon> convex_pieces(const std::vector<Contour>& outlines, bool even_odd,
                                   std::size_t most_corners);

/// A box for each straight piece of a line.
std::vector<Polygon> stroke_pieces(const Contour& line, double thickness);

}  // namespace appl::stdlib::motion
