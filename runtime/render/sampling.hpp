#pragma once

#include "runtime/render/surface.hpp"

/// Gradients and images that are so enlarged that Cairo's fixed point cannot step across them. Each
/// replaces all the pixels. The transforms lead from those to the gradient's own space, or the
/// image's.
namespace appl::render {

void sample_gradient(const Surface& surface, const Gradient& gradient, Colour tint,
                     const Transform& inward);
void sample_image(const Surface& surface, const Surface& image, const Transform& inward);

}  // namespace appl::render
