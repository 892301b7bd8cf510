#pragma once

#include <appl/frame.hpp>

namespace appl {

/// For a host that draws frames itself. Transforms lead from a node's own units to the screen's.
class Visitor {
public:
  virtual ~Visitor() = default;

  /// `opacity` is the node's own times its groups'. A visitor that blends each group as one, as our
  /// renderer does, uses the nodes' own in its place.
  virtual void shape(const Node& node, const Transform& transform, float opacity) = 0;
  /// The group's path, if it has one, clips all until its end.
  virtual void begin_group(const Node& /*group*/, const Transform& /*transform*/) {}
  virtual void end_group(const Node& /*group*/) {}
};

/// From back to front. The overlay, mattes and shadows are left out.
void walk(const Frame& frame, Visitor& visitor);

/// A shape's outlines as straight pieces, after the transform. A closed one ends with its first
/// point.
std::vector<std::vector<Point>> polylines(const Node& shape, const Transform& transform);

/// From screen units to pixels, with y downward.
Transform to_pixels(CanvasSize size);

}  // namespace appl
