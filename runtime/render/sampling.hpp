#pragma once

#include "runtime/frame/surface.hpp"

/// Shaders, and gradients and images that are so enlarged that Cairo's fixed point cannot step
/// across them. Each replaces all the pixels.
namespace appl::render {

/// The transform leads from a shape that has these bounds to the pixels.
void sample_paint(const Surface& surface, const Paint& paint, const Box& bounds,
                  const Transform& transform, float opacity);
/// The transform leads from the surface's pixels to the image's.
void sample_image(const Surface& surface, const Surface& image, const Transform& inward,
                  bool sharp);

}  // namespace appl::render
