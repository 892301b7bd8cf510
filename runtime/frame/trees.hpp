#pragma once

#include <algorithm>
#include <appl/frame.hpp>

#include "runtime/frame/path.hpp"

namespace appl {

/// A node with its descendants.
using Tree = std::span<const Node>;

template <typename Visit>
void for_each_tree(std::span<const Node> nodes, Visit visit) {
  for (; !nodes.empty(); nodes = nodes.subspan(1 + nodes[0].descendants))
    visit(nodes.first(1 + nodes[0].descendants));
}

/// Adds a group, with whatever `add_members` adds as its descendants.
template <typename Add>
void add_group_node(std::vector<Node>& nodes, Node group, Add add_members) {
  const std::size_t at = nodes.size();
  group.is_group = true;
  nodes.push_back(std::move(group));
  add_members();
  nodes[at].descendants = static_cast<std::uint32_t>(nodes.size() - at - 1);
}

/// A group's matte, which is empty if it has none.
inline Tree matte_of(Tree group) {
  const bool matted = group[0].effects && group[0].effects->matted && group.size() > 1;
  return matted ? group.subspan(1, 1 + group[1].descendants) : Tree();
}

/// Whether the members of a tiled group are still only fills, as a script may have changed that.
inline bool is_mosaic(std::span<const Node> tiles) {
  return std::ranges::none_of(
      tiles, [](const Node& tile) { return tile.is_group || tile.stroke.visible(); });
}

/// For formats that lay each tile on the last: it grows by half a pixel, which hides the seams.
/// `pixel` is the length of one in its coordinates.
inline Node with_seams_covered(Node tile, double pixel) {
  if (tile.is_group || !tile.path || tile.stroke.visible() || tile.fill.colour.alpha < 1)
    return tile;
  tile.path = std::make_shared<const Path>(with_boxes_grown(*tile.path, pixel / 2));
  return tile;
}

/// As a paint, or as a filter.
inline bool has_shader(const Node& node) {
  const auto shades = [](const Paint& paint) { return paint.gradient && paint.gradient->shading; };
  return shades(node.fill) || shades(node.stroke) || (node.effects && node.effects->filter);
}

/// The nodes that a group draws.
inline std::span<const Node> members_of(Tree group) {
  return group.subspan(1 + matte_of(group).size());
}

}  // namespace appl
