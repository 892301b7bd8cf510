#pragma once

#include <appl/frame.hpp>

namespace appl {

/// A node with its descendants.
using Tree = std::span<const Node>;

template <typename Visit>
void for_each_tree(std::span<const Node> nodes, Visit visit) {
  for (; !nodes.empty(); nodes = nodes.subspan(1 + nodes[0].descendants))
    visit(nodes.first(1 + nodes[0].descendants));
}

/// A group's matte, which is empty if it has none.
inline Tree matte_of(Tree group) {
  const bool matted = group[0].effects && group[0].effects->matted && group.size() > 1;
  return matted ? group.subspan(1, 1 + group[1].descendants) : Tree();
}

/// The nodes that a group draws.
inline std::span<const Node> members_of(Tree group) {
  return group.subspan(1 + matte_of(group).size());
}

}  // namespace appl
