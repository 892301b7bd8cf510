#include "runtime/frame/stretching.hpp"

#include <appl/space.hpp>

#include "runtime/frame/extent.hpp"
#include "runtime/frame/gradient.hpp"

namespace appl {
namespace {

/// Any matrix is a turn, then a scaling of each axis, then a turn, which every format can animate.
void add_image(Node image, const Transform& m, std::vector<Node>& nodes) {
  const Point turning{(m.xx + m.yy) / 2, (m.yx - m.xy) / 2};
  const Point mirroring{(m.xx - m.yy) / 2, (m.yx + m.xy) / 2};
  const double sum = std::atan2(turning.y, turning.x);
  const double difference = std::atan2(mirroring.y, mirroring.x);
  const Transform scaling{.xx = length(turning) + length(mirroring),
                          .yy = length(turning) - length(mirroring)};
  if (std::abs(scaling.yy) < 1e-9 * scaling.xx) return;
  image.transform = turn_by((sum - difference) / 2);
  image.opacity = 1;
  image.stroke = {};
  add_group_node(nodes, {image.id, turn_by((sum + difference) / 2) * scaling},
                 [&] { nodes.push_back(std::move(image)); });
}

void add_shape(Node shape, const Transform& matrix, std::vector<Node>& nodes) {
  const Box box = shape.fill.gradient || shape.stroke.gradient ? own_bounds(shape) : Box{};
  for (Paint* paint : {&shape.fill, &shape.stroke}) *paint = carried(*paint, box, matrix);
  if (shape.path || !keeps_shape(matrix) || shape.pen) {
    shape.path =
        transformed(shape.path ? *shape.path : ellipse_path({shape.radius, shape.radius}), matrix);
  } else {
    shape.radius *= scale_of(matrix);
  }
  nodes.push_back(std::move(shape));
}

}  // namespace

void add_stretched(Tree tree, const Transform& matrix, std::vector<Node>& nodes) {
  Node node = tree[0];
  if (node.space) {
    Space space = *node.space;
    space.view.matrix = matrix * space.view.matrix;
    return nodes.push_back(showing(std::move(node), std::move(space)));
  }
  if (node.image) {
    return add_group_node(nodes, {node.id, node.transform, node.opacity}, [&] {
      add_image(node, matrix, nodes);
      if (!node.stroke.visible()) return;
      add_shape({.id = node.id,
                 .path = node.path,
                 .stroke = node.stroke,
                 .thickness = node.thickness,
                 .pen = node.pen},
                matrix, nodes);
    });
  }
  if (!node.is_group) return add_shape(std::move(node), matrix, nodes);
  if (node.path) node.path = transformed(*node.path, matrix);
  if (has_shader(node)) {
    Effects effects = *node.effects;
    effects.filter_placing = matrix * effects.filter_placing;
    node.effects = std::make_shared<const Effects>(effects);
  }
  add_group_node(nodes, std::move(node), [&] {
    for_each_tree(tree.subspan(1), [&](Tree member) {
      const Transform& own = member[0].transform;
      const double turn = determinant(matrix) < 0 ? -own.yx : own.yx;
      const Point place = matrix(own({}));
      const Transform placed{own.xx, turn, -turn, own.xx, place.x, place.y};
      if (!std::isnormal(determinant(placed))) return;
      const std::size_t at = nodes.size();
      add_stretched(member, without_shift(inverse(placed) * matrix * own), nodes);
      nodes[at].transform = placed;
    });
  });
}

}  // namespace appl
