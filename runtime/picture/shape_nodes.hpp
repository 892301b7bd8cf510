#pragma once

#include "runtime/picture/scene.hpp"

namespace appl::vm {

/// A picture may need more than one node. Each kind has an id of its own.
enum class Piece : std::uint8_t { Body, Stroke, Head, Whole };
inline std::uint64_t id_of(const Picture& picture, Piece piece) {
  return picture.id * 4 + static_cast<std::uint64_t>(piece);
}

/// For one of very many nodes, which cannot be pointed at.
inline std::uint64_t id_of_part(const Picture& picture, std::uint32_t part) {
  return (picture.id << 32 | part) * 4;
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

Finish::Heads heads_of(const Picture& picture);

void add_speck_nodes(const Picture& picture, std::span<const Speck> specks,
                     std::vector<Node>& nodes);

/// Adds one tree, for a picture that holds no members.
void add_shape_nodes(Scene& scene, Picture& picture, const Transform& transform, float opacity,
                     std::vector<Node>& nodes);

}  // namespace appl::vm
