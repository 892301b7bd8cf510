#include <appl/visitor.hpp>
#include <span>

#include "runtime/frame/path.hpp"
#include "runtime/frame/trees.hpp"

namespace appl {
namespace {

void walk(std::span<const Node> nodes, const Transform& outer, float opacity, Visitor& visitor) {
  for_each_tree(nodes, [&](Tree tree) {
    const Node& node = tree[0];
    const Transform transform = outer * node.transform;
    if (!node.is_group) return visitor.shape(node, transform, opacity * node.opacity);
    if (node.effects && node.effects->tint) return;
    visitor.begin_group(node, transform);
    walk(members_of(tree), transform, opacity * node.opacity, visitor);
    visitor.end_group(node);
  });
}

}  // namespace

void walk(const Frame& frame, Visitor& visitor) { walk(frame.nodes, {}, 1, visitor); }

std::vector<std::vector<Point>> polylines(const Node& shape, const Transform& transform) {
  constexpr double tolerance = 5e-4;
  Path path;
  append(path, shape.path ? *shape.path : ellipse_path({shape.radius, shape.radius}), transform);
  std::vector<std::vector<Point>> lines;
  for (Contour& contour : flatten(path, tolerance)) lines.push_back(std::move(contour.points));
  return lines;
}

Transform to_pixels(CanvasSize size) {
  const double unit = size.height / 2.0;
  return {unit, 0, 0, -unit, size.width / 2.0, unit};
}

}  // namespace appl
