#pragma once

#include <appl/frame.hpp>
#include <span>

/// Renderers count in fixed point or single precision, which a deep zoom overflows. So a vast shape
/// is first cut down, in double precision, to what matters inside a window. Transforms lead to
/// pixels, and windows are in pixels.
namespace appl {

/// Whether something of this extent reaches too far from the window to be drawn as it is.
bool is_vast(const Box& extent, const Box& window);

/// A path in pixels that has the same inside within the window, by either rule, and the same
/// outline. What lay outside runs along the window's border, or near it.
Path cropped(const Path& path, const Transform& transform, const Box& window);

/// A circle that is true to a twentieth of a pixel when its radius is so many pixels.
Path fine_circle(double radius, double pixels);

/// Shapes in pixels that look as this one does within the window: its fill, then its stroke. The
/// fill of an image is given as plain.
std::vector<Node> cropped(const Node& shape, const Transform& transform, const Box& window);

/// Leaves the trees that are not vast as they are. The others come back with no transform but the
/// one that undoes `to_pixels`.
std::vector<Node> cropped(std::span<const Node> nodes, const Transform& to_pixels,
                          const Box& window);

}  // namespace appl
