#pragma once

#include <appl/frame.hpp>

namespace appl::render {

/// Premultiplied 0xAARRGGBB pixels that someone else owns.
struct Surface {
  std::uint32_t* pixels;
  CanvasSize size;
  std::ptrdiff_t stride;  ///< In pixels.

  [[nodiscard]] std::uint32_t* row(int y) const { return pixels + y * stride; }
};

inline std::uint32_t with_red_and_blue_swapped(std::uint32_t pixel) {
  return (pixel & 0xFF00FF00U) | (pixel >> 16 & 0xFFU) | (pixel & 0xFFU) << 16;
}

/// As a pixel, and rounded as Cairo rounds it, so that many faint layers add up alike.
inline std::uint32_t premultiplied(Colour colour, float opacity) {
  const float alpha = colour.alpha * opacity;
  const auto byte = [](float channel) {
    return static_cast<std::uint32_t>(std::clamp(channel, 0.0F, 1.0F) * 65535) >> 8;
  };
  return byte(alpha) << 24 | byte(colour.red * alpha) << 16 | byte(colour.green * alpha) << 8 |
         byte(colour.blue * alpha);
}

}  // namespace appl::render
