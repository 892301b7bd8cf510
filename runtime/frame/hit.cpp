#include <appl/frame.hpp>
#include <span>

#include "runtime/frame/lens.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/frame/trees.hpp"

namespace appl {
namespace {

double distance_to(const Node& shape, const Transform& transform, Point place) {
  Path path;
  append(path, shape.path ? *shape.path : ellipse_path({shape.radius, shape.radius}), transform);
  const double thickness = shape.thickness * scale_of(transform);
  return distance_to_ink(path, place, shape.fill.visible(), shape.stroke.visible() ? thickness : 0);
}

/// A cheap test that spares most shapes the exact one.
bool is_near(const Node& shape, const Transform& transform, Point place, double reach) {
  Box box = shape.path ? bounds(*shape.path, transform) : Box{transform({}), transform({})};
  reach += (shape.radius + shape.thickness) * scale_of(transform);
  return place.x >= box.low.x - reach && place.x <= box.high.x + reach &&
         place.y >= box.low.y - reach && place.y <= box.high.y + reach;
}

struct Search {
  Point place;
  double reach;
  double least = reach;
  std::uint64_t nearest = 0;

  void visit(std::span<const Node> nodes, const Transform& outer) {
    for_each_tree(nodes, [&](Tree tree) {
      const Node& node = tree[0];
      const Transform transform = outer * node.transform;
      if (node.is_group) {
        visit(members_of(tree), transform);
      } else if (node.space) {
        const std::uint64_t inside =
            picture_at(*node.space, inverse(transform)(place), reach / scale_of(transform));
        if (inside != 0) std::tie(least, nearest) = std::pair(0.0, inside);
      } else if (is_near(node, transform, place, reach)) {
        consider(node, distance_to(node, transform, place));
      }
    });
  }

  /// Dots come first, since lines end on them.
  void consider(const Node& shape, double distance) {
    if (!shape.path && shape.radius <= reach && distance <= reach) distance -= 2 * reach;
    if (distance > least) return;
    least = distance;
    nearest = shape.picture();
  }
};

}  // namespace

std::uint64_t picture_at(const Frame& frame, Point place, double reach) {
  Search search{place, reach};
  for (const auto* nodes : {&frame.nodes, &frame.overlay}) search.visit(*nodes, {});
  return search.nearest;
}

}  // namespace appl
