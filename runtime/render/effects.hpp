#pragma once

#include "runtime/frame/extent.hpp"
#include "runtime/frame/surface.hpp"

/// What is done to the pixels of a finished layer.
namespace appl::render {

/// A Gaussian, whose cost grows with its deviation. All outside the layer counts as clear.
void blur(const Surface& layer, Point deviation);
/// Keeps only its alpha.
void tint(const Surface& layer, Colour colour);
void multiply(const Surface& layer, Colour colour);
/// Makes each pixel as opaque as it was bright.
void luminance_to_alpha(const Surface& layer);
void cut_to_matte(const Surface& layer, const Surface& matte);

/// One instant of a frame that has motion blur, from 0 when the shutter opens to 1.
std::vector<Node> nodes_at(const Frame& frame, double instant);

struct Exposure {
  std::size_t still_nodes = 0;  ///< At the back, which hardly move and so are drawn only once.
  int instants = 1;             ///< Enough that the streaks of the others look smooth.
};
Exposure plan_exposure(const Frame& frame, const Transform& to_pixels);

}  // namespace appl::render
