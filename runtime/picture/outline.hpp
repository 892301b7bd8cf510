#pragma once

#include "runtime/picture/scene.hpp"

/// The outlines of pictures that hold no members.
namespace appl::vm {

/// How large a point is drawn. It has no size when it is measured.
constexpr double dot_radius = 0.01;

/// In the shape's own coordinates. An arrow's head is not part of it.
std::shared_ptr<const Path> outline_of(Scene& scene, Picture& picture);

/// From those coordinates, shifted by its anchor, to the frame's.
Transform outline_transform(Scene& scene, Picture& picture, const Picture& frame);

Box shape_bounds(Scene& scene, Picture& picture, const Transform& transform);

/// The outlines of all that the picture holds, in the frame's coordinates.
Path outlines_in(Scene& scene, Picture& picture, const Picture& frame);

Point anchor_in(const Anchoring& anchoring, const Box& bounds);

}  // namespace appl::vm
