#pragma once

#include <span>

#include "runtime/frame/mesh.hpp"

namespace appl::stdlib {

using Outlines = std::vector<std::vector<Point>>;

/// Outlines with the same inside that do not cross. The inside is on their left.
Outlines untangled(const Outlines& outlines, bool even_odd);
/// Adds what is inside some outlines, as faces that run anticlockwise in the plane z = 0 of a
/// placing.
void add_inside(const Outlines& outlines, bool even_odd, const Placing& plane, Mesh& mesh);
/// Adds a face with any number of corners, which are points of the mesh. It need not be convex.
void add_polygon(std::span<const std::uint32_t> corners, Mesh& mesh);

}  // namespace appl::stdlib
