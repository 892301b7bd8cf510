#pragma once

#include "runtime/render/surface.hpp"

namespace appl::render {

/// Below this many pixels a circle's edge is too curved for `fill_circle` to match Cairo.
constexpr double least_fast_radius = 1.5;
/// Above this, single precision cannot place the edge.
constexpr double greatest_fast_radius = 10'000;

/// Blends a solid circle into the image. Coordinates are pixels.
void fill_circle(const Surface& image, Point centre, double radius, Colour colour);

}  // namespace appl::render
