#pragma once

#include "runtime/frame/trees.hpp"

namespace appl {

/// Adds the tree with a matrix applied inside its own transform. The matrix goes into the paths and
/// paints, so that pens stay round, and so that transforms still only move, turn and scale. Only an
/// image gets a transform that scales x and y apart.
void add_stretched(Tree tree, const Transform& matrix, std::vector<Node>& nodes);

}  // namespace appl
