#pragma once

#include <functional>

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

/// From the coordinates that a master's X and Y are in to those of its instances.
Transform master_transform(Scene& scene, Picture& master);

/// Each shape that the picture is, holds or is an instance of, with its `outline_transform`.
void for_each_shape(Scene& scene, Picture& picture, const Picture& frame,
                    const std::function<void(Picture&, const Transform&)>& visit);

const TextOutline& shaped(Scene& scene, Lettering& text);

/// A line, curve or polygon with its points as they are now, even if it follows them.
Polyline polyline_of(Scene& scene, Picture& picture);

/// The outlines of all that the picture holds, in the frame's coordinates.
Path outlines_in(Scene& scene, Picture& picture, const Picture& frame);

Point anchor_in(const Anchoring& anchoring, const Box& bounds);

}  // namespace appl::vm
