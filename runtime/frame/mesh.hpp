#pragma once

#include <span>

#include "runtime/frame/triples.hpp"

namespace appl {

/// Above this a mesh, or all that one space shows, is refused. It is about a gibibyte.
constexpr std::size_t most_triangles = 20'000'000;

/// Throws Failure if its parts do not fit together.
void check_mesh(const Mesh& mesh);
/// Checks it, and works out its extent and digest.
std::shared_ptr<const Mesh> finished(Mesh mesh);
std::size_t bytes_of(const Mesh& mesh);

/// Twice its area, along its normal.
inline Triple face_normal(const Mesh& mesh, const Mesh::Face& face) {
  const Triple first = widened(mesh.points[face[0]]);
  return cross(widened(mesh.points[face[1]]) - first, widened(mesh.points[face[2]]) - first);
}

/// Those that a prop draws, of its faces or of its lines' points.
template <typename Items>
std::span<const typename Items::value_type> shown_of(const Items& items, const Prop& prop) {
  const auto place = [&](double share) {
    return static_cast<std::size_t>(
        std::round(std::clamp(share, 0.0, 1.0) * static_cast<double>(items.size())));
  };
  const std::size_t first = place(prop.first_share);
  return std::span(items).subspan(first, std::max(place(prop.last_share), first) - first);
}

}  // namespace appl
