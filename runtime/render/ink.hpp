#pragma once

#include <appl/frame.hpp>

#include "runtime/frame/surface.hpp"

namespace appl::render {

/// Premultiplied colours that vary from pixel to pixel.
struct Pattern {
  enum class Kind : std::uint8_t { Linear, Radial, Layer, Image, SharpImage };

  Kind kind;
  /// From the surface's pixels to a gradient's own line or unit circle, or to an image's pixels.
  /// For a layer, only a shift by whole pixels.
  Transform inward{};
  /// A gradient's colours at even steps, of which the nearest is used. If there are just two, they
  /// are mixed, which is quicker than looking them up.
  std::vector<std::uint32_t> ramp{};
  Gradient::Spread spread = Gradient::Spread::Pad;
  Point focus{};
  Surface pixels{};   ///< A layer is clear beyond its edges, and an image goes on as it is there.
  float opacity = 1;  ///< Of those.
  std::shared_ptr<const Bitmap> owner{};
};

/// What a fast path paints with.
struct Ink {
  std::uint32_t colour = 0;
  const Pattern* pattern = nullptr;  ///< In place of the colour.
  int top = 0;                       ///< Of the rows being painted, on the whole surface.
};

/// For a shape with these bounds. Nothing for a shader, or if single precision would not do.
std::optional<Pattern> pattern_of(const Paint& paint, const Box& bounds, const Transform& transform,
                                  float opacity);

/// `onto` leads from the pixels to the surface. Nothing if single precision would not do.
std::optional<Pattern> pattern_of(const Surface& pixels, const Transform& onto, bool sharp,
                                  float opacity);

/// A shape's image at about its size on the surface, and the way there.
struct FittedImage {
  std::shared_ptr<const Bitmap> image;
  Transform onto;
};
FittedImage fitted_image(const Node& shape, const Transform& transform, bool may_halve);

}  // namespace appl::render
