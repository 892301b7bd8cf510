#include "runtime/render/ink.hpp"

#include "runtime/frame/extent.hpp"
#include "runtime/frame/gradient.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/frame/texels.hpp"

namespace appl::render {
namespace {

/// The colours are mixed when they are premultiplied, so one that is clear lends no hue.
std::vector<std::uint32_t> ramp_of(const Paint& paint, std::size_t count, float opacity) {
  const Gradient& gradient = *paint.gradient;
  const auto channels_of = [&](std::size_t at) {
    const Colour own = gradient.colours[at], tint = paint.colour;
    const float alpha = 255 * std::clamp(own.alpha * tint.alpha * opacity, 0.0F, 1.0F);
    const auto part = [alpha](float share) { return alpha * std::clamp(share, 0.0F, 1.0F); };
    return std::array{part(own.blue * tint.blue), part(own.green * tint.green),
                      part(own.red * tint.red), alpha};
  };
  std::vector<std::uint32_t> ramp;
  ramp.reserve(count);
  const auto steps = static_cast<double>(count - 1);
  const std::size_t last = gradient.colours.size() - 1;
  for (std::size_t next = 0; next <= last + 1; ++next) {
    const std::size_t from = std::max<std::size_t>(next, 1) - 1, to = std::min(next, last);
    const double begins = steps * stop_of(gradient, from), ends = steps * stop_of(gradient, to);
    const std::array low = channels_of(from), high = channels_of(to);
    const double pace = ends > begins ? 1 / (ends - begins) : 0;
    // All that lies before the start has the first colour, though another may begin just there.
    const double least = gradient.spread == Gradient::Spread::Pad ? 1 : 0;
    while (ramp.size() < count &&
           (next > last || static_cast<double>(ramp.size()) < std::max(ends, least))) {
      const auto share = static_cast<float>((static_cast<double>(ramp.size()) - begins) * pace);
      std::uint32_t colour = 0;
      for (std::size_t at = 0; at < 4; ++at) {
        constexpr float rounding = 0.5F;
        const float level = low[at] + share * (high[at] - low[at]) + rounding;
        colour |= static_cast<std::uint32_t>(level) << 8 * at;
      }
      ramp.push_back(colour);
    }
  }
  return ramp;
}

/// With the mean of each block of about this size.
Bitmap in_blocks(const Bitmap& image, CanvasSize block) {
  const auto [width, height] = image.size;
  Bitmap result{{width / block.width, height / block.height}};
  const auto edge = [](std::int64_t at, int whole, int parts) { return at * whole / parts; };
  for (int y = 0; y < result.size.height; ++y) {
    const std::int64_t top = edge(y, height, result.size.height),
                       bottom = edge(y + 1, height, result.size.height);
    for (int x = 0; x < result.size.width; ++x) {
      const std::int64_t left = edge(x, width, result.size.width),
                         right = edge(x + 1, width, result.size.width);
      Texel sum{};
      for (auto row = static_cast<int>(top); row < bottom; ++row) {
        for (auto column = static_cast<int>(left); column < right; ++column)
          sum += texel_at(image, column, row);
      }
      sum = sum * (255.0F / static_cast<float>((bottom - top) * (right - left))) + 0.5F;
      std::uint32_t pixel = 0;
      for (int channel = 0; channel < 4; ++channel)
        pixel |= static_cast<std::uint32_t>(sum[channel]) << 8 * channel;
      result.pixels.push_back(pixel);
    }
  }
  return result;
}

}  // namespace

std::optional<Pattern> pattern_of(const Paint& paint, const Box& bounds, const Transform& transform,
                                  float opacity) {
  const Gradient& gradient = *paint.gradient;
  if (gradient.shading || gradient.colours.size() < 2) return std::nullopt;
  const Transform placing = transform * placing_of(gradient, bounds);
  const Point sides{length({placing.xx, placing.yx}), length({placing.xy, placing.yy})};
  const double span = gradient.radial ? std::max(sides.x, sides.y) : sides.x;
  constexpr double widest = 8192, farthest = 1e5;
  const bool is_plain = span <= widest && std::abs(determinant(placing)) > span / 4 &&
                        length({placing.dx, placing.dy}) < farthest &&
                        length(gradient.focus) < 0.99;
  if (!is_plain) return std::nullopt;
  // Two steps to a pixel keep a sudden change of colour in its place.
  const bool is_even =
      gradient.colours.size() == 2 && stop_of(gradient, 0) == 0 && stop_of(gradient, 1) == 1;
  const std::size_t count =
      is_even ? 2 : static_cast<std::size_t>(2 * span * (1 + length(gradient.focus))) + 16;
  return Pattern{gradient.radial ? Pattern::Kind::Radial : Pattern::Kind::Linear, inverse(placing),
                 ramp_of(paint, count, opacity), gradient.spread, gradient.focus};
}

std::optional<Pattern> pattern_of(const Surface& pixels, const Transform& onto, bool sharp,
                                  float opacity) {
  constexpr double widest_pixel = 200;
  constexpr int longest_side = 16'384;
  const double area = std::abs(determinant(onto));
  const double longer = std::max(scale_of(onto), length({onto.xy, onto.yy}));
  if (!(longer < widest_pixel && area > longer / 64) ||
      std::max(pixels.size.width, pixels.size.height) > longest_side ||
      std::min(pixels.size.width, pixels.size.height) < 2)
    return std::nullopt;
  const Transform aligned = shift_by({std::round(onto.dx), std::round(onto.dy)});
  const auto is_in_place = [&](Point corner) {
    return length(onto(corner) - aligned(corner)) < 1e-3;
  };
  if (is_in_place({}) && is_in_place({1.0 * pixels.size.width, 0}) &&
      is_in_place({0, 1.0 * pixels.size.height}))
    return Pattern{.kind = Pattern::Kind::Layer,
                   .inward = inverse(aligned),
                   .pixels = pixels,
                   .opacity = std::min(opacity, 1.0F)};
  return Pattern{.kind = sharp && area >= 1 ? Pattern::Kind::SharpImage : Pattern::Kind::Image,
                 .inward = inverse(onto),
                 .pixels = pixels,
                 .opacity = std::min(opacity, 1.0F)};
}

FittedImage fitted_image(const Node& shape, const Transform& transform, bool may_halve) {
  const Box box = own_bounds(shape);
  const Point shown{box.size().x * scale_of(transform),
                    box.size().y * length({transform.xy, transform.yy})};
  std::shared_ptr<const Bitmap> image = shape.image;
  while (may_halve && image->half && image->half->size.width >= shown.x &&
         image->half->size.height >= shown.y)
    image = image->half;
  // One that is squashed would lose its thin lines between the samples.
  const auto excess = [](int own, double wanted) {
    return static_cast<int>(std::clamp(own / std::max(wanted, 1.0), 1.0, 1.0 * own));
  };
  const CanvasSize block{excess(image->size.width, shown.x), excess(image->size.height, shown.y)};
  if (may_halve && image->half && block != CanvasSize{1, 1})
    image = std::make_shared<const Bitmap>(in_blocks(*image, block));
  return {image, transform * Transform{box.size().x / image->size.width, 0, 0,
                                       -box.size().y / image->size.height, box.low.x, box.high.y}};
}

}  // namespace appl::render
