#pragma once

#include <appl/frame.hpp>

namespace appl::render {

/// Draws nodes on a deep bitmap, each with its blend. The transform leads to the pixels.
void stamp(Bitmap& deep, std::span<const Node> nodes, const Transform& transform);

}  // namespace appl::render
