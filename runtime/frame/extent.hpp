#pragma once

#include <appl/shader.hpp>
#include <span>

#include "runtime/frame/path.hpp"
#include "runtime/frame/trees.hpp"

/// How far a node's ink may reach.
namespace appl {

/// In standard deviations. Beyond it a blur is below one level in 255.
constexpr double blur_reach = 3;

inline Box grown(const Box& box, double margin) {
  return {box.low - Point{margin, margin}, box.high + Point{margin, margin}};
}

inline Box overlap(const Box& a, const Box& b) {
  const Box both{{std::max(a.low.x, b.low.x), std::max(a.low.y, b.low.y)},
                 {std::min(a.high.x, b.high.x), std::min(a.high.y, b.high.y)}};
  return both.low.x < both.high.x && both.low.y < both.high.y ? both : Box{};
}

inline bool contains(const Box& outer, const Box& inner) {
  return inner.low.x >= outer.low.x && inner.low.y >= outer.low.y && inner.high.x <= outer.high.x &&
         inner.high.y <= outer.high.y;
}

inline Box box_around(std::span<const Point> points) {
  Box box;
  for (const Point point : points) box.include(point);
  return box;
}

/// Of a shape's outline, in its own coordinates.
inline Box own_bounds(const Node& shape) {
  return shape.path ? bounds(*shape.path) : grown({{}, {}}, shape.radius);
}

/// Calls `visit(shape, transform)` for each shape that is drawn, but for shadows.
template <typename Visit>
void for_each_leaf(std::span<const Node> nodes, const Transform& outer, const Visit& visit) {
  for_each_tree(nodes, [&](Tree tree) {
    const Node& node = tree[0];
    if (!node.is_group) return visit(node, outer * node.transform);
    if (!node.effects || !node.effects->tint)
      for_each_leaf(members_of(tree), outer * node.transform, visit);
  });
}

inline std::shared_ptr<const Path> own_path(const Node& shape) {
  return shape.path ? shape.path
                    : std::make_shared<const Path>(ellipse_path({shape.radius, shape.radius}));
}

/// How far a shape's stroke can be from its outline.
inline double stroke_reach(const Node& shape) {
  if (!shape.pen) return shape.thickness / 2;
  const Pen& pen = *shape.pen;
  const double corners = std::max(pen.join == Pen::Join::Miter ? pen.miter_limit : 0, 1.5);
  return shape.thickness / 2 * corners *
         std::hypot(scale_of(pen.nib), length({pen.nib.xy, pen.nib.yy}));
}

/// A box that holds all of a shape whose outline is within `own`, once it is transformed.
inline Box reach_of(const Node& shape, const Box& own, const Transform& transform) {
  if (own.empty()) return {};
  const Point half = own.size() * 0.5;
  const double stroke = shape.stroke.visible() ? stroke_reach(shape) * scale_of(transform) : 0;
  const Point reach{std::abs(transform.xx) * half.x + std::abs(transform.xy) * half.y + stroke,
                    std::abs(transform.yx) * half.x + std::abs(transform.yy) * half.y + stroke};
  return {transform(own.centre()) - reach, transform(own.centre()) + reach};
}

/// How far a group's filter may draw beyond its members.
inline double filter_margin(const Node& group, const Transform& transform) {
  if (!group.effects || !group.effects->filter) return 0;
  const Transform outward = transform * group.effects->filter_placing;
  return group.effects->filter.shader->margin *
         std::max(scale_of(outward), length({outward.xy, outward.yy}));
}

inline Box reach_of(std::span<const Node> nodes, const Transform& outer = {});

/// The transform takes the place of the tree's own.
inline Box reach_of_tree(Tree tree, const Transform& transform) {
  const Node& node = tree[0];
  if (!node.is_group) return reach_of(node, own_bounds(node), transform);
  const double blur = node.effects ? node.effects->blur * scale_of(transform) : 0;
  return grown(reach_of(members_of(tree), transform),
               blur_reach * blur + filter_margin(node, transform));
}

/// A box that holds all that the nodes draw, with their strokes, blurs and shadows.
inline Box reach_of(std::span<const Node> nodes, const Transform& outer) {
  Box all;
  for_each_tree(nodes,
                [&](Tree tree) { all.include(reach_of_tree(tree, outer * tree[0].transform)); });
  return all;
}

}  // namespace appl
