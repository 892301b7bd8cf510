#include "runtime/render/exposure.hpp"

#include <array>
#include <cmath>

#include "runtime/frame/extent.hpp"
#include "runtime/frame/lens.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/frame/trees.hpp"

namespace appl::render {
namespace {

/// The farthest that the corner of a prop moves in the view.
double travel(const Space& now, const Space& before) {
  const std::array lenses{Lens(now.view), Lens(before.view)};
  double most = 0;
  for (std::size_t at = 0; at < now.props.size(); ++at) {
    for (const Triple corner : corners_of(own_extent(now.props[at])))
      most = std::max(most, length(lenses[0].image_of(now.props[at].placing(corner)) -
                                   lenses[1].image_of(before.props[at].placing(corner))));
  }
  return most;
}

/// The greatest distance that anything in the nodes moves.
double travel(std::span<const Node> now, std::span<const Node> before, const Transform& outer_now,
              const Transform& outer_before) {
  double most = 0;
  for_each_tree(now, [&](Tree tree) {
    const Tree earlier = before.subspan(tree.data() - now.data(), tree.size());
    const Transform to = outer_now * tree[0].transform;
    const Transform from = outer_before * earlier[0].transform;
    most = std::max(most, travel(tree.subspan(1), earlier.subspan(1), to, from));
    if (tree[0].space != earlier[0].space)
      most = std::max(most, scale_of(to) * travel(*tree[0].space, *earlier[0].space));
    if (tree[0].is_group || from == to) return;
    for (const Point corner : box_path(own_bounds(tree[0])).points)
      most = std::max(most, length(to(corner) - from(corner)));
  });
  return most;
}

}  // namespace

std::vector<Node> nodes_at(const Frame& frame, double instant) {
  std::vector<Node> nodes = frame.nodes;
  for (std::size_t at = 0; at < std::min(nodes.size(), frame.earlier.size()); ++at)
    nodes[at].transform = between(frame.earlier[at], nodes[at].transform, instant);
  for (std::size_t at = 0; at < std::min(nodes.size(), frame.earlier_spaces.size()); ++at) {
    if (frame.earlier_spaces[at] && nodes[at].space)
      nodes[at] =
          showing(nodes[at], part_way(*frame.earlier_spaces[at], *nodes[at].space, instant));
  }
  return nodes;
}

Exposure plan_exposure(const Frame& frame, const Transform& to_pixels) {
  constexpr double pixels_apart = 1.5;
  constexpr double most_instants = 32;
  Exposure exposure;
  if (frame.earlier.empty()) return exposure;
  const std::vector<Node> before = nodes_at(frame, 0);
  double farthest = 0;
  for_each_tree(frame.nodes, [&](Tree tree) {
    const Tree earlier = std::span(before).subspan(tree.data() - frame.nodes.data(), tree.size());
    farthest = std::max(farthest, travel(tree, earlier, to_pixels, to_pixels));
    if (farthest < pixels_apart / 2) exposure.still_nodes += tree.size();
  });
  exposure.instants =
      static_cast<int>(std::clamp(std::ceil(farthest / pixels_apart), 1.0, most_instants));
  return exposure;
}

}  // namespace appl::render
