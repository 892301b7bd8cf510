#pragma once

#include <appl/frame.hpp>
#include <cmath>

/// Reading the pixels of a bitmap, deep or not.
namespace appl {

/// Blue, green, red and alpha, from 0 to 1, premultiplied.
using Texel [[gnu::vector_size(16)]] = float;

[[gnu::always_inline]] inline Texel texel_at(const Bitmap& image, int x, int y) {
  using Whole [[gnu::vector_size(16)]] = std::int32_t;
  const std::size_t at = static_cast<std::size_t>(y) * image.size.width + x;
  const auto widened = [](const auto* channels) {
    return __builtin_convertvector((Whole{channels[0], channels[1], channels[2], channels[3]}),
                                   Texel);
  };
  if (!image.deep.empty()) return widened(&image.deep[4 * at]) * (1.0F / 65535);
  return widened(reinterpret_cast<const std::uint8_t*>(&image.pixels[at])) * (1.0F / 255);
}

/// At a place in pixels from the top left. Unless it is `sharp`, the four nearest are mixed.
/// Outside the image it is clear.
[[gnu::always_inline]] inline Colour colour_in(const Bitmap& image, Point place, bool sharp) {
  const auto [width, height] = image.size;
  if (!(place.x >= 0 && place.y >= 0 && place.x <= width && place.y <= height)) return {0, 0, 0, 0};
  const auto split = [sharp](double along, int count) {
    const double centre = std::clamp(sharp ? std::floor(along) : along - 0.5, 0.0, count - 1.0);
    // Rounding errors must not smear a place that is meant to be a pixel's centre.
    const int whole = static_cast<int>(centre + 1e-6);
    return std::pair(whole, centre - whole > 1e-6 ? static_cast<float>(centre - whole) : 0.0F);
  };
  const auto [left, across] = split(place.x, width);
  const auto [top, down] = split(place.y, height);
  const auto along_row = [&image, x = left, share = across](int y) {
    const Texel first = texel_at(image, x, y);
    return share == 0 ? first : first + (texel_at(image, x + 1, y) - first) * share;
  };
  Texel texel = along_row(top);
  if (down != 0) texel += (along_row(top + 1) - texel) * down;
  if (texel[3] <= 0) return {0, 0, 0, 0};
  const Texel plain = texel / texel[3];
  return {std::min(plain[2], 1.0F), std::min(plain[1], 1.0F), std::min(plain[0], 1.0F), texel[3]};
}

}  // namespace appl
