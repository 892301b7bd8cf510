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
/// The matte has the layer's size, and a stride that is a multiple of a tile's side.
void cut_to_matte(const Surface& layer, const Surface& matte);

}  // namespace appl::render
