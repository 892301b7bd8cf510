#include <appl/frame.hpp>
#include <span>

#include "runtime/frame/path.hpp"

namespace appl {
namespace {

double distance_to(const Node& shape, const Transform& transform, Point place) {
  Path path;
  append(path, shape.path ? *shape.path : ellipse_path({shape.radius, shape.radius}), transform);
  const double thickness = shape.thickness * length({transform.xx, transform.yx});
  return distance_to_ink(path, place, shape.fill.visible(), shape.stroke.visible() ? thickness : 0);
}

/// A cheap test that spares most shapes the exact one.
bool is_near(const Node& shape, const Transform& transform, Point place, double reach) {
  Box box = shape.path ? bounds(*shape.path, transform) : Box{transform({}), transform({})};
  reach += (shape.radius + shape.thickness) * length({transform.xx, transform.yx});
  return place.x >= box.low.x - reach && place.x <= box.high.x + reach &&
         place.y >= box.low.y - reach && place.y <= box.high.y + reach;
}

void search(std::span<const Node> nodes, const Transform& outer, Point place, double& least,
            std::uint64_t& nearest) {
  for (; !nodes.empty(); nodes = nodes.subspan(1 + nodes[0].descendants)) {
    const Node& node = nodes[0];
    const Transform transform = outer * node.transform;
    if (node.is_group) {
      search(nodes.subspan(1, node.descendants), transform, place, least, nearest);
    } else if (is_near(node, transform, place, least)) {
      const double distance = distance_to(node, transform, place);
      if (distance > least) continue;
      least = distance;
      nearest = node.picture();
    }
  }
}

}  // namespace

std::uint64_t picture_at(const Frame& frame, Point place, double reach) {
  std::uint64_t nearest = 0;
  for (const auto* nodes : {&frame.nodes, &frame.overlay})
    search(*nodes, {}, place, reach, nearest);
  return nearest;
}

}  // namespace appl
