#pragma once

#include <span>

#include "runtime/frame/mesh.hpp"

namespace appl::stdlib {

/// Faces that meet at a sharper angle than 35 degrees, whose cosine this is, have a crease between
/// them.
constexpr double crease_cosine = 0.819;

/// Points that are in one place become one. It must have nothing but points and faces.
void weld(Mesh& mesh);
/// Gives it normals that are smooth but for its creases, where points are split.
void add_normals(Mesh& mesh);
/// Gives it lines: its creases and borders, and then its other edges.
void add_edges(Mesh& mesh);
/// If it has no uvs, a texture spans it as it is seen from the front.
void add_plain_uvs(Mesh& mesh);
/// Adds so many points, a step apart, to its lines.
void add_run(std::uint32_t first, std::uint32_t count, std::uint32_t step,
             std::vector<std::uint32_t>& lines);
/// The point part of the way between two, as a new one with all that they have.
std::uint32_t add_between(Mesh& mesh, std::uint32_t from, std::uint32_t to, double share);
/// Cuts off what lies outside.
void cut_to(const Extent& extent, Mesh& mesh);

}  // namespace appl::stdlib
