#pragma once

#include "stdlib/modules/space/polygons.hpp"

namespace appl::stdlib {

/// The most sides that a solid may have round it, or a surface along it.
constexpr double most_sides = 2000;

/// Throws Failure if a mesh of so many triangles would be too large.
void check_triangles(double count);

/// A profile, from the bottom up, turned about the y axis through an angle from the right-hand
/// side. If `by_height`, a texture spans its height, and not the length of the profile.
Mesh revolved(const Outlines& profile, int sides, double sweep, bool by_height = false);
/// Adds a slab from z = -half to half, over outlines that do not cross.
void add_slab(const Outlines& outlines, double half, Mesh& mesh);
/// Adds a pipe with closed ends.
void add_pipe(std::span<const Triple> run, double radius, int sides, Mesh& mesh);

}  // namespace appl::stdlib
